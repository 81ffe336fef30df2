"""A sim in a long page, which can be scrolled out of sight until its Python ends."""

from e2e.code_page import CodePage, expect_workers
from e2e.driver import TWO_FRAMES

IS_ON_SCREEN = """wanted => new Promise(done => {
    const observer = new IntersectionObserver(entries => {
        if (entries.at(-1).isIntersecting === wanted) done(observer.disconnect());
    });
    observer.observe(document.querySelector("main"));
})"""
# As two more sims of the site say when they are looked at, without the cost of their Pythons.
# The sim's own channel is older than `ear`, so it hears first.
OTHERS_ARE_LOOKED_AT = """async () => {
    const [ear, mouth] = [1, 2].map(() => new BroadcastChannel("glassbox.looked-at"));
    for (const _ of [1, 2]) {
        mouth.postMessage("");
        await new Promise(heard => (ear.onmessage = heard));
    }
}"""


class Embed(CodePage):
    def look(self):
        self.frame.frame_element().evaluate("frame => frame.scrollIntoView()")
        return self

    def leave(self):
        self.frame.evaluate(TWO_FRAMES)  # The editor scrolls to its cursor in the next one.
        self.page.evaluate("scrollTo(0, 1e6)")
        self.frame.evaluate(IS_ON_SCREEN, False)
        self.frame.evaluate(OTHERS_ARE_LOOKED_AT)

    def sleep(self):
        self.leave()
        expect_workers(self.page, 0)
        return self

    def wake(self):
        with self.page.expect_worker():
            self.look()
        return self.ready()
