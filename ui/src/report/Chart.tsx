import type * as Shapes from "../bindings";
import { t } from "../words/catalogue";
import { CitationMark } from "./Prose";

const [WIDTH, HEIGHT, SIDE, TOP, FOOT] = [640, 230, 48, 28, 36];
const MOST_LABELS = 8;

/** The table above it holds the same figures, so screen readers get only its title and sources. */
export function Chart({ chart, rows }: { chart: Shapes.Chart; rows: Shapes.Sentence[] }) {
  const cited = rows.flatMap((claim) => claim.citations.map((citation) => ({ claim, citation })));
  const once = cited.filter(
    ({ citation }, index) => cited.findIndex((other) => other.citation.source === citation.source) === index,
  );
  const values = chart.points.map((point) => point.value);
  // The scale takes in zero, so that lengths are honest.
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const scaled = { points: chart.points, share: (value: number) => (value - low) / (high - low || 1) };
  return (
    <figure className="card chart">
      <figcaption>{chart.title}</figcaption>
      <div role="img" aria-label={chart.title}>
        {chart.kind === "bar" ? <Bars {...scaled} /> : <Line {...scaled} />}
      </div>
      <p className="apparatus">
        {t("report-sources-column")}{" "}
        {once.map((mark) => (
          <CitationMark key={mark.citation.source} {...mark} />
        ))}
      </p>
    </figure>
  );
}

interface Scaled {
  points: Shapes.Point[];
  /** Where a value lies on the scale, from 0 to 1. */
  share: (value: number) => number;
}

function Bars({ points, share }: Scaled) {
  return (
    <div className="bars">
      {points.flatMap(({ label, value, shown }, index) => {
        const bar = {
          marginInlineStart: `${share(Math.min(0, value)) * 100}%`,
          width: `${Math.abs(share(value) - share(0)) * 100}%`,
        };
        return [
          <span key={`label ${index}`}>{label}</span>,
          <span key={`bar ${index}`} className="bar" style={bar} />,
          <bdi key={`figure ${index}`} className="figure">
            {shown}
          </bdi>,
        ];
      })}
    </div>
  );
}

function Line({ points, share }: Scaled) {
  const x = (index: number) => SIDE + (index * (WIDTH - 2 * SIDE)) / Math.max(1, points.length - 1);
  const y = (value: number) => TOP + (1 - share(value)) * (HEIGHT - TOP - FOOT);
  const labelEvery = Math.ceil(points.length / MOST_LABELS);
  return (
    <svg className="line" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} aria-hidden="true">
      <line x1={0} x2={WIDTH} y1={y(0)} y2={y(0)} />
      <polyline points={points.map(({ value }, index) => `${x(index)},${y(value)}`).join(" ")} />
      {points.map(({ label, value, shown }, index) => (
        <g key={index}>
          <circle cx={x(index)} cy={y(value)} r={3.5} />
          {(points.length - 1 - index) % labelEvery === 0 && (
            <>
              <text x={x(index)} y={y(value) - 11} className="shown">
                {shown}
              </text>
              <text x={x(index)} y={HEIGHT - 12}>
                {label}
              </text>
            </>
          )}
        </g>
      ))}
    </svg>
  );
}
