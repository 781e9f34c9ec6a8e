// Tests the shader lab in scene `model`, where shaders also precompute the image-based lighting.
import assert from "node:assert/strict";
import { colourAt, difference } from "../support/pictures.js";
import { sourceOf } from "../support/shaders.js";
import { slowTest as test } from "../support/slow.js";
import { openPage, set, snapshot } from "../support/widget.js";

const ending = (name, colour) =>
  sourceOf(name).replace(/}\s*$/, `o_colour = vec4(${colour}, 1.0);\n}\n`);

test("an edited sky or BRDF table is baked again, in that widget only", async () => {
  const widget = `<tellurion-view scene="model" speed="0" sky="studio" light="none" bloom="off" controls="none" height="120"></tellurion-view>`;
  const page = await openPage(widget + widget, { width: 160, height: 280 });
  const edit = (files) => page.evaluate((given) => view.setShaders(given), files);
  const [own, neighbour] = [await snapshot(page), await snapshot(page, 1)];

  await edit({ "studio_sky.frag": ending("studio_sky.frag", "0.0, u_gain, 0.0") });
  const [red, green] = colourAt(await snapshot(page), [80, 114]);
  assert.ok(green > red + 60, "the floor is lit by the green sky");
  await edit({
    "studio_sky.frag": null,
    "brdf_table.frag": ending("brdf_table.frag", "0.0, 1.0, 0.0"),
  });
  assert.ok(difference(await snapshot(page), own).share > 0.02);
  assert.equal(difference(await snapshot(page, 1), neighbour).mean, 0);
  for (const stage of ["albedo", "final"]) {
    await set(page, { stage }); // The albedo stage does not use the edited programs.
    await snapshot(page);
  }
  await edit({ "brdf_table.frag": null });
  assert.equal(difference(await snapshot(page), own).mean, 0);
});
