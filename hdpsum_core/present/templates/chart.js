"use strict";

// A ridge for each sub-story. Choosing one that has parts draws it with those instead.
(() => {
  const chart = document.getElementById("chart");
  const { times, lanes } = JSON.parse(document.getElementById("chart-data").textContent);
  const EVENTS = {
    birth: ["triangle-up", "began"],
    death: ["square", "ended"],
    revival: ["circle", "revived"],
    split: ["diamond", "split"],
    merge: ["diamond", "merged"],
  };
  const LABEL_WIDTH = 310;
  const LABEL_LETTERS = 40;
  // A wide page has the labels beside the ridges, and a narrow one above them.
  const wide = matchMedia("(width >= 56rem)");
  const ridgeHeight = () => (wide.matches ? 0.85 : 0.5);
  // Plotly takes numbers for local times, and strings as they are written.
  const dates = times.map((time) => new Date(time).toISOString().slice(0, 16).replace("T", " "));
  const variable = (name) => getComputedStyle(chart).getPropertyValue(name).trim();
  // Plotly reads tags and entities in any text.
  const literal = (text) => text.replace(/[&<>%]/g, (character) => `&#${character.charCodeAt(0)};`);
  const peak = (lane) => lane.curve.indexOf(100);
  const shortened = (label) => {
    const kept = label.split(", ");
    while (kept.length > 1 && kept.join(", ").length > LABEL_LETTERS) kept.pop();
    return kept.join(", ");
  };
  let chosen = null;
  let rows = [];

  function visibleRows() {
    const coloured = lanes.map((lane, index) => ({ ...lane, colour: variable(`--colour-${index}`) }));
    const whole = coloured.find((lane) => [lane, ...lane.parts].some(({ id }) => id === chosen));
    const upwards = (some) => some.toSorted((one, other) => peak(other) - peak(one));
    const parts = upwards(whole?.parts ?? []).map((part) => ({ ...part, colour: whole.colour, isPart: true }));
    const shown = parts.length ? [...parts, whole] : upwards(coloured);
    const fades = (row) => whole && row.id !== chosen && !(row.isPart && whole.id === chosen);
    return shown.map((row) => ({ ...row, opacity: fades(row) ? 0.4 : 1 }));
  }

  function traces(row, level) {
    const hover = (what) => `${literal(row.label)}<br>${what}%{x|%-d %b %Y}<extra></extra>`;
    const shared = { meta: row.id, opacity: row.opacity };
    const base = { x: [dates[0], dates.at(-1)], y: [level, level], mode: "lines", line: { width: 0 }, hoverinfo: "skip" };
    const ridge = {
      ...shared,
      x: dates,
      y: row.curve.map((height) => level + (ridgeHeight() * height) / 100),
      mode: "lines",
      line: { color: row.colour, width: 1.25 },
      fill: "tonexty",
      fillcolor: `${row.colour}55`,
      hovertemplate: hover(""),
    };
    const marks = {
      ...shared,
      x: row.events.map(([day]) => day),
      y: row.events.map(() => level),
      text: row.events.map(([, event]) => EVENTS[event][1]),
      mode: "markers",
      marker: { color: row.colour, size: 7, symbol: row.events.map(([, event]) => EVENTS[event][0]) },
      cliponaxis: false,
      hovertemplate: hover("%{text} "),
    };
    return [base, ridge, marks];
  }

  function caption(row, level) {
    const bullet = row.isPart ? "└" : "●";
    const text = `<span style="color:${row.colour}">${bullet}</span> ${literal(shortened(row.label))}`;
    const place = wide.matches
      ? { y: level, xshift: -LABEL_WIDTH, width: LABEL_WIDTH - 14, align: "left" }
      : { y: level + ridgeHeight() };
    const anchor = { xref: "paper", x: 0, xanchor: "left", yanchor: "bottom", yshift: -4 };
    return { ...anchor, ...place, text, opacity: row.opacity, showarrow: false, captureevents: true };
  }

  function draw() {
    rows = visibleRows();
    const layout = {
      height: chart.clientHeight,
      margin: { l: wide.matches ? LABEL_WIDTH : 6, r: 6, t: 4, b: 36 },
      font: { family: variable("--sans"), size: 13, color: variable("--ink") },
      paper_bgcolor: "rgba(0,0,0,0)",
      plot_bgcolor: "rgba(0,0,0,0)",
      showlegend: false,
      dragmode: false,
      hovermode: "closest",
      hoverdistance: 40,
      hoverlabel: { bgcolor: variable("--panel"), bordercolor: variable("--rule"), font: { color: variable("--ink") } },
      xaxis: {
        type: "date",
        range: [dates[0], dates.at(-1)],
        fixedrange: true,
        gridcolor: variable("--faint"),
        tickfont: { size: 12, color: variable("--quiet") },
        tickangle: 0,
        tickformatstops: [{ dtickrange: [null, 86400000 * 27], value: "%-d %b" }],
      },
      yaxis: { visible: false, fixedrange: true, range: [-0.15, rows.length] },
      annotations: rows.map(caption),
    };
    return Plotly.react(chart, rows.flatMap(traces), layout, { displayModeBar: false, responsive: true });
  }

  const press = (id) => document.querySelector(`#tree [data-aspect="${id}"]`).click();
  draw().then(() => {
    chart.on("plotly_click", ({ points }) => press(points[0].data.meta));
    chart.on("plotly_clickannotation", ({ index }) => press(rows[index].id));
  });
  document.addEventListener("aspect-chosen", ({ detail }) => {
    chosen = detail;
    draw();
  });
  wide.addEventListener("change", draw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", draw);
})();
