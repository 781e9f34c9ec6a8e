// Colour helpers: conversion between linear light and sRGB, and a simple tone mapping curve.
//
// Light adds up in linear values, but screens take sRGB (IEC 61966-2-1).
vec3 to_srgb(vec3 linear) {
    vec3 curve = 1.055 * pow(max(linear, 1e-6), vec3(1.0 / 2.4)) - 0.055;
    return mix(12.92 * linear, curve, step(0.0031308, linear));
}

vec3 from_srgb(vec3 shown) {
    return mix(shown / 12.92, pow((shown + 0.055) / 1.055, vec3(2.4)), step(0.04045, shown));
}

// Tone mapping, which converts unbounded linear light to display values. Highlights roll off
// instead of clipping. Dithering by one 8-bit step hides the banding in dark gradients.
vec3 develop(vec3 light) {
    vec3 compressed = light * inversesqrt(1.0 + light * light);
    float noise = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403)));
    return max(to_srgb(compressed) + (noise - 0.5) / 255.0, 0.0);
}
