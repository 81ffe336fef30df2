/** Excel's plain "CSV" is in the code page of the computer's language, and does not say which. */
import type { codePages } from "./text.toml";

const WESTERN = "cp1252";

/** The languages whose Windows uses each. */
const LANGUAGES: Record<keyof typeof codePages, string> = {
  [WESTERN]: "",
  cp1250: "pl cs sk hu sl hr ro sq bs sr-Latn",
  cp1251: "ru uk be bg mk sr kk ky mn",
  cp1253: "el",
  cp1254: "tr az",
  cp1255: "he",
  cp1256: "ar fa ur",
  cp1257: "lt lv et",
  cp1258: "vi",
  cp874: "th",
  cp932: "ja",
  cp949: "ko",
  cp950: "zh-Hant",
  gbk: "zh",
};

export function localCodePage(): string {
  const { language, script } = new Intl.Locale(navigator.language.split(/[@_.]/)[0]).maximize();
  const serves = ([, languages]: string[]) =>
    languages.split(" ").some((tag) => tag === language || tag === `${language}-${script}`);
  return Object.entries(LANGUAGES).find(serves)?.[0] ?? WESTERN;
}
