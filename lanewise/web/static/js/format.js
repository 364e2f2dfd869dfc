// Times and numbers as text. Wall-clock times are the camera's own, whatever zone the browser is in.

export const number = (value) => value.toLocaleString("en");
export const plural = (count, noun) => `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
export const capital = (text) => text[0].toUpperCase() + text.slice(1);

/** 75 is "1:15". */
export function elapsed(seconds) {
  const whole = Math.floor(Math.abs(seconds));
  const [hours, minutes] = [Math.floor(whole / 3600), Math.floor(whole / 60) % 60];
  const two = (value) => String(value).padStart(2, "0");
  return `${seconds <= -1 ? "-" : ""}${hours ? `${hours}:${two(minutes)}` : minutes}:${two(whole % 60)}`;
}

/** A "face" is what a clock shows, as seconds since it showed 1970. */
export const faceOf = (iso) => Date.parse(`${iso.replace(/(Z|[+-]\d\d:\d\d(:\d\d)?)$/, "")}Z`) / 1000;
export const faceIso = (face) => new Date(face * 1000).toISOString().slice(0, 19);
export const timeOfDay = (face) => faceIso(face).slice(11);

export function day(face) {
  return new Date(face * 1000).toLocaleDateString("en-GB", { day: "numeric", month: "short", timeZone: "UTC" });
}

export const dayAndTime = (iso) => `${day(faceOf(iso))} ${timeOfDay(faceOf(iso))}`;
export const when = (event) => (event.clock ? dayAndTime(event.clock) : elapsed(event.start));
