// The depth lab: a deep network beside a shallow one with as many neurons.

import { diagram } from "../diagram/diagram.js";
import { sawtooth, shallowCopy } from "../engine/constructions.js";
import { box, count, segments, write } from "../ui/dom.js";
import { Plot } from "../ui/plot.js";
import { script } from "../ui/python.js";
import { tasks, widthOf } from "./data.js";
import { drawLayers, drawOutput, isRescaled } from "./pictures.js";
import { readProgress, readResult } from "./result-line.js";

const MOST_LAYERS = 8;
const PRINT_PIECES = 'print("Pieces:", nnchap.count_pieces(lab.network), nnchap.count_pieces(lab.shallow))';

/**
 * @param {Lab<DepthSettings>} lab
 * @returns {View<DepthSettings>}
 */
export function depthView(lab) {
  const plots = [new Plot("Deep network", "oblong"), new Plot("Shallow network", "oblong")];
  const layers = Array.from({ length: MOST_LAYERS }, (_, k) => new Plot(`Layer ${k + 1}`, "tile"));
  const heading = box("caption");
  const picture = diagram(lab);
  let diagrammed = "deep";
  const chooser = segments({ deep: "Deep diagram", shallow: "Shallow diagram" }, (key) => {
    diagrammed = key;
    picture.pick();
  });

  /**
   * @param {DepthSettings} s
   * @param {Network[]} nets
   */
  function drawPictures(s, nets) {
    const built = s.weights === "built";
    const shown = diagrammed === "deep" ? 0 : 1;
    const picked = picture.draw(nets[shown], { domain: [[0, 1]] });
    chooser.show(diagrammed);

    const captions = [
      `Deep: ${count(s.depth, "layer")} of ${widthOf(s)}`,
      `Shallow: 1 layer of ${widthOf(s) * s.depth}`,
    ];
    if (picked && nets[shown] && isRescaled(nets[shown], picked)) {
      captions[shown] = "With the picked neuron, rescaled";
    }
    for (const [k, plot] of plots.entries()) {
      write(plot.caption, captions[k]);
      drawOutput(plot, s.depth, nets[k], k === shown ? picked : undefined);
    }

    write(heading, built ? "The line after each layer's fold" : "Each layer's neurons, on its own scale");
    drawLayers(layers, built, nets[0]);
  }

  return {
    title: "Depth lab",
    pictures: plots.map((plot) => plot.node),
    diagram: picture.node,
    controls: [
      lab.control("depth", { slider: true }),
      lab.control("weights"),
      lab.control("width", { shown: widthOf }),
      lab.control("seed"),
      chooser.node,
    ],
    charts: [box("plot", heading, box("tiles", ...layers.map((plot) => plot.node)))],
    challenges: {
      tenfold: {
        goal:
          "Find the smallest depth with ten times the pieces " +
          "that any shallow network of its size can make.",
        start: { weights: "built", depth: 1 },
      },
    },
    python: (s) => script("depth", s, "print(lab.fit)", PRINT_PIECES),
    tasks,

    draw(s, results, done) {
      const trained = results.map((result) => result.net); // none until training has begun
      const nets = s.weights === "built" ? [sawtooth(s.depth), shallowCopy(s.depth)] : trained;
      drawPictures(s, nets);
      return done && nets.length ? readResult(s, nets) : readProgress(results);
    },
  };
}
