// The types that most files use, and where each is defined. This is no module, so they are global, and need
// no `@import`. Only the type checker reads it.

/** @typedef {import("./engine/vectors.js").Vector} Vector */
/** @typedef {import("./engine/network.js").Network} Network */
/** @typedef {import("./engine/task.js").Data} Data */
/** @typedef {import("./engine/task.js").Task} Task */
/** @typedef {import("./engine/task.js").Result} Result */
/** @typedef {import("./diagram/layout.js").Part} Part */
/** @typedef {import("./ui/plot.js").Plot} Plot */
/** @typedef {import("./ui/plot.js").Pen} Pen */
/** @typedef {import("./ui/settings.js").Rule} Rule */
/** @typedef {import("./ui/settings.js").Settings} Settings */
/** @typedef {import("./ui/lab.js").Model} Model */
/** @typedef {import("./ui/lab.js").Reading} Reading */

/**
 * @template [S=any]
 * @typedef {import("./ui/lab.js").Lab<S>} Lab
 */

/**
 * @template [S=any]
 * @typedef {import("./ui/lab.js").View<S>} View
 */

/** @typedef {import("./ui/settings.js").SettingsOf<"neuron">} NeuronSettings */
/** @typedef {import("./ui/settings.js").SettingsOf<"xor">} XorSettings */
/** @typedef {import("./ui/settings.js").SettingsOf<"curve">} CurveSettings */
/** @typedef {import("./ui/settings.js").SettingsOf<"build">} BuildSettings */
/** @typedef {import("./ui/settings.js").SettingsOf<"overfit">} OverfitSettings */
/** @typedef {import("./ui/settings.js").SettingsOf<"depth">} DepthSettings */
/** @typedef {import("./ui/settings.js").SettingsOf<"surface">} SurfaceSettings */
