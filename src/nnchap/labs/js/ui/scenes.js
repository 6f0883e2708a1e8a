// One control for a lab's scenes and its challenges. A scene sets all but what it `keeps`, and a
// challenge only its start.

import table from "../../scenes.json" with { type: "json" };
import { box, button, element } from "./dom.js";
import { encode } from "./link.js";
import { RULES } from "./settings.js";

/** @type {Record<string, Record<string, {label: string, settings: Settings, keeps?: string[]}>>} */
const SCENES = table;

/**
 * A lab's scenes, each with all its settings and its link.
 * @param {string} kind
 */
export function scenesOf(kind) {
  const defaults = Object.entries(RULES[kind]).map(([name, rule]) => [name, rule.default]);
  return Object.values(SCENES[kind] ?? {}).map((scene) => {
    const settings = { ...Object.fromEntries(defaults), ...scene.settings };
    return { label: scene.label, settings, keeps: scene.keeps ?? [], link: encode(kind, settings) };
  });
}

/**
 * @param {string} kind
 * @param {string} link
 */
export function isScene(kind, link) {
  return scenesOf(kind).some((scene) => scene.link === link);
}

/**
 * A scene's settings, when it is opened over others.
 * @param {{settings: Settings, keeps: string[]}} scene
 * @param {Settings} s
 */
function over({ settings, keeps }, s) {
  const kept = keeps.map((name) => [name, s[name]]);
  return { ...settings, ...Object.fromEntries(kept) };
}

/**
 * Buttons after a heading.
 * @param {string} noun
 * @param {HTMLElement[]} buttons
 */
function headed(noun, buttons) {
  if (!buttons.length) return "";
  const heading = element("span", {}, buttons.length > 1 ? `${noun}s` : noun);
  return box("chips", heading, ...buttons);
}

/**
 * @param {string} kind
 * @param {Lab} lab
 * @param {View} view
 */
export function scenePicker(kind, lab, view) {
  const scenes = scenesOf(kind);
  const sceneButtons = scenes.map((scene) =>
    button(scene.label, () => {
      view.reset?.();
      lab.replace(over(scene, lab.settings()));
    }),
  );

  /**
   * Pressing the challenge that is open ends it, and leaves the reader's work.
   * @param {string} challenge
   */
  function toggle(challenge) {
    if (lab.settings().challenge === challenge) lab.set({ challenge: "none" });
    else lab.replace({ ...view.challenges[challenge]?.start, challenge });
  }
  const labels = RULES[kind].challenge.options ?? {};
  const challenges = Object.keys(labels).filter((name) => name !== "none");
  const challengeButtons = challenges.map((name) =>
    button(labels[name], () => toggle(name), { "aria-label": `Challenge: ${labels[name]}` }),
  );

  const node = element("div", { class: "nn-scenes", role: "group", "aria-label": "Scenes and challenges" });
  node.append(headed("Scene", sceneButtons), headed("Challenge", challengeButtons));

  /** @param {Settings} s */
  function show(s) {
    const link = encode(kind, s);
    for (const [k, scene] of scenes.entries()) {
      const isOpen = encode(kind, over(scene, s)) === link;
      sceneButtons[k].setAttribute("aria-pressed", String(isOpen));
    }
    for (const [k, name] of challenges.entries()) {
      challengeButtons[k].setAttribute("aria-pressed", String(name === s.challenge));
    }
  }
  return { node, show };
}
