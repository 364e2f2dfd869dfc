// The saved versions of a scene, any of which can become the draft.
import { get } from "../api.js";
import { decisive, h, titledDialog } from "../dom.js";
import { dayAndTime } from "../format.js";

export async function showHistory(draft) {
  const entry = (version) => {
    const restore = () => {
      shown.close();
      draft.restore(version);
    };
    const former = version.camera !== draft.where.camera && `, as camera ${version.camera}`;
    const action = version.in_use ? h("span.tag.good.push", "In use") : decisive("Restore", null, restore, "push");
    return h(
      ".version",
      h(".row", h("b", `Version ${version.id}`), h("span.quiet", dayAndTime(version.clock)), action),
      h("p", version.change),
      h("p.quiet", version.saved_by, former),
    );
  };
  const versions = await get("scene/history", draft.where);
  const shown = titledDialog("History of this scene", versions.length ? versions.map(entry) : h("p.quiet", "Nothing has been saved yet."));
}
