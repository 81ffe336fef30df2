"""Where `print` goes while the worker answers a request."""

import io

MOST_CHARACTERS = 4000


class Console(io.StringIO):
    """Keeps only the end, so that printing in a long loop costs no memory."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def write(self, text: str) -> int:
        self.text += text[-MOST_CHARACTERS:]
        if len(self.text) > MOST_CHARACTERS:
            self.text = "…" + self.text[-MOST_CHARACTERS // 2 :]
        return len(text)
