function formatsFor(locale: string) {
  const moment = new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" });
  const day = new Intl.DateTimeFormat(locale, { dateStyle: "medium" });
  const weekday = new Intl.DateTimeFormat(locale, { weekday: "short" });
  const unit = (name: string, maximumFractionDigits = 0) =>
    new Intl.NumberFormat(locale, { style: "unit", unit: name, unitDisplay: "narrow", maximumFractionDigits }).format;
  const [millis, seconds, minutes] = [unit("millisecond"), unit("second", 1), unit("minute")];

  return {
    number: new Intl.NumberFormat(locale).format,
    moment: (timestamp: string) => moment.format(new Date(timestamp)),
    day: (timestamp: string) => day.format(new Date(timestamp)),
    /** From 1 for Monday, as January 2024 began. */
    weekday: (number: number) => weekday.format(new Date(2024, 0, number)),
    size: (bytes: number) => unit("kilobyte")(Math.ceil(bytes / 1000)),
    duration(length: number) {
      if (length < 1000) return millis(length);
      if (length < 60_000) return seconds(length / 1000);
      const whole = Math.round(length / 1000);
      return `${minutes(Math.floor(whole / 60))} ${seconds(whole % 60)}`;
    },
  };
}

export const formats = { ko: formatsFor("ko"), en: formatsFor("en") };
