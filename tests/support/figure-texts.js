// Figure files that several tests use. Their read-outs are easy to work out by hand.

// At u = 0.4 the height is 0.36 × −1 + 0.48 × 1.5 = 0.36.
export const BEZIER = `tellurion figure 1
title("De Casteljau's construction")
flat()
u  = slider(0.4, min: 0, max: 1, label: "Along the curve")
p0 = point(vec2(-2, -1), label: "P₀")
p1 = point(vec2(-1, 1.5), label: "P₁")
p2 = point(vec2(2, 0), label: "P₂")
bezier(s) = mix(mix(p0, p1, s), mix(p1, p2, s), s)
line(p0, p1, p2, colour: grey, dashed: true)
curve(bezier, 0, 1, colour: orange)
marker(bezier(u), label: "B({{u 2}})")
readout("height", bezier(u).y, label: "Height", decimals: 2)
`;

export const bezierHeight = (u, p1y = 1.5) => -((1 - u) ** 2) + 2 * u * (1 - u) * p1y;

// One input and one output of every kind.
export const EVERY_KIND = `title("Every kind")
arm_count = slider(3, min: 1, max: 8, step: 1, label: "Arms")
angle = slider(90, min: -180, max: 180, unit: "°", label: "Angle")
solid = toggle(true, label: "Solid")
style = choice("Flat", "Smooth and shiny", label: "Style")
p = point(vec3(1, 2, 3))
turn = rotate(angle * deg, vec3(0, 0, 1))
for i from 1 to arm_count {
    node("arm {{i 0}}", turn * translate(vec3(i, t, 0))) {
        cube(size: 0.3)
    }
}
wave(x) = sin(x + t) / sqrt(x)
readout("pair", p.xy, unit: "m")
readout("four", vec4(p, t))
readout("root", sqrt(angle), label: "Root")
if solid {
    readout("flatness", style == "Flat" ? 1 : 0)
}
matrix("turn", mat2(turn), label: "Rotation")
plot(wave, -2, 10, label: "Wave", at: 2, x_label: "x")
plot(cos, -2, 10, label: "Cosine", overlay: true)
`;

// Its square is magenta only if its own shader runs.
export const WITH_GLSL = `flat()
k = slider(1, min: 0, max: 2)
shader(fragment: """
    void main() {
        o_colour = vec4(1.0, 0.0, 1.0, 1.0);
    }
""") {
    square(size: 2, colour: green)
}
readout("twice", 2 * k)
`;

export const WITH_EPHEMERIS = `calendar("2027-01-22T12:00Z", speed: 0)
u = slider(0.1, min: 0, max: 1)
readout("lit", illuminated_fraction("moon"))
`;
