import i18next from "i18next";
import { initReactI18next, useTranslation } from "react-i18next";
import type { Api } from "../api/types";
import { en } from "./en";
import { formats } from "./formats";
import { ko } from "./ko";

declare module "i18next" {
  interface CustomTypeOptions {
    resources: { translation: typeof en };
  }
}

export type Language = keyof Api["Text"];

export const LANGUAGES = [
  ["ko", "KO", "한국어"],
  ["en", "EN", "English"],
] as const;

const STORED_AS = "rowcall.language";

i18next.on("languageChanged", (language) => {
  document.documentElement.lang = language;
});

i18next.use(initReactI18next).init({
  lng: localStorage.getItem(STORED_AS) === "en" ? "en" : "ko",
  resources: { ko: { translation: ko }, en: { translation: en } },
  // React escapes what it renders.
  interpolation: { escapeValue: false },
});

export function chooseLanguage(language: Language) {
  localStorage.setItem(STORED_AS, language);
  i18next.changeLanguage(language);
}

/** `t` gives the studio's own words and `say` the server's; the rest format numbers and times. */
export function useWords() {
  const { t, i18n } = useTranslation();
  const language: Language = i18n.language === "en" ? "en" : "ko";
  return { t, language, say: (text: Api["Text"]) => text[language], ...formats[language] };
}
