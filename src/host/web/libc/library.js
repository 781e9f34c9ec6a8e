// An Emscripten library with the functions that the C files of this folder call.
// Emscripten 3.1.6 does not accept arrow functions in the library's own entries.
mergeInto(LibraryManager.library, {
  tl_host_parse_number: function parseNumber(text) {
    return Number.parseFloat(UTF8ToString(text));
  },

  // Calls the method toFixed or toExponential. These round a tie away from zero, but C rounds it to
  // an even digit. A tie shows as a 5 and then only zeros when 30 more digits are asked for. That
  // test is slow, and with up to 20 decimals only a multiple of 2^−32 can be a tie.
  $roundHalfToEven: function roundHalfToEven(number, method, decimals) {
    const tie =
      number % 2 ** -32 === 0 && /^(.*[02468])\.?50{29}(e.*|)$/.exec(number[method](decimals + 30));
    return tie ? tie[1] + tie[2] : number[method](decimals);
  },

  // Writes a number that is finite and not negative as printf does for the letter e, f or g.
  $formatMagnitude__deps: ["$roundHalfToEven"],
  $formatMagnitude: function formatMagnitude(number, letter, precision) {
    if (letter === "e")
      return roundHalfToEven(number, "toExponential", precision).replace(/[-+](?=\d$)/, "$&0");
    // From 1e21 on, toFixed would write an exponent.
    if (letter === "f" && number >= 1e21) return BigInt(number) + (0).toFixed(precision).slice(1);
    if (letter === "f") return roundHalfToEven(number, "toFixed", precision);
    const decimals = Math.max(precision - 1, 0);
    const scientific = formatMagnitude(number, "e", decimals);
    const exponent = Number(scientific.split("e")[1]);
    const isPlain = exponent >= -4 && exponent <= decimals;
    const text = isPlain ? formatMagnitude(number, "f", decimals - exponent) : scientific;
    return text.replace(/(?:\.0*|(\.\d*?)0+)(?=e|$)/, "$1");
  },

  tl_host_format_double__deps: ["$formatMagnitude"],
  tl_host_format_double: function formatDouble(number, letter, precision, digits) {
    const sign = number < 0 || Object.is(number, -0) ? "-" : "";
    const special = Number.isNaN(number) ? "nan" : "inf";
    const magnitude = Number.isFinite(number)
      ? formatMagnitude(Math.abs(number), String.fromCharCode(letter), precision)
      : special;
    const text = `${sign}${magnitude}\0`;
    for (let i = 0; i < text.length; i++) HEAPU8[digits + i] = text.charCodeAt(i);
  },
});

// A module imports these functions directly, so that the browser need not call through JavaScript.
for (const name of Object.getOwnPropertyNames(Math))
  LibraryManager.library[`tl_host_${name}`] = `=Math.${name}`;
