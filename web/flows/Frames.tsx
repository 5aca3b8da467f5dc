// A message as the frames that would carry it over a link.
import { useMemo, type JSX } from "react";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { toHex } from "../../common/hex.js";
import { frameMessages, linkEnds, type Frame } from "../../sizing/links/frames.js";
import type { Link } from "../../sizing/links/link.js";
import { describeLink, formatLineBytes, LINKS } from "../../sizing/links/presets.js";
import { cutIntoFields, type Message } from "../../workers/transcript.js";
import type { Place } from "../shell/address.js";
import { colourClass } from "../ui/colours.js";
import { SelectField } from "../ui/fields.js";
import { usePage } from "../ui/Pager.js";
import { roleName } from "../ui/words.js";
import type { Scene } from "./scene.js";

const FRAMES_PER_PAGE = 6;
const MOST_BYTES_OF_A_FIELD = 6;

function FrameView({ frame, link }: { frame: Frame; link: Link }): JSX.Element {
  return (
    <li>
      <p>
        <b>{frame.label}</b>{" "}
        <span className="note">
          {roleName(frame.from)} to {roleName(frame.to)} · {formatLineBytes(link, frame.bytes.length)} ·{" "}
          {formatMs(frame.ms)}
        </span>
      </p>
      <dl>
        {cutIntoFields(frame).map(({ name, bytes }, at) => (
          <div key={at} className={colourClass(at)}>
            <dt>{name}</dt>
            <dd>
              {toHex(bytes.subarray(0, MOST_BYTES_OF_A_FIELD))}
              {bytes.length > MOST_BYTES_OF_A_FIELD && `… ${formatLineBytes(link, bytes.length)}`}
            </dd>
          </div>
        ))}
      </dl>
    </li>
  );
}

function FrameList({ scene, message, link }: { scene: Scene; message: Message; link: Link }): JSX.Element {
  const frames = useMemo(() => {
    // Sequence numbers run on through a phase, and a response shares its exchange with the command before it.
    const inPhase = scene.transcript.messages.filter(({ phase }) => phase === message.phase);
    const index = inPhase.indexOf(message);
    const all = frameMessages(link, inPhase.slice(0, index + 2), linkEnds(link, scene.target.scheme.roles));
    return all.filter((frame) => frame.message === index);
  }, [scene, message, link]);
  const { start, end, pager } = usePage(frames.length, FRAMES_PER_PAGE, "frames");
  const total = (of: (frame: Frame) => number): number => frames.reduce((sum, frame) => sum + of(frame), 0);
  return (
    <>
      <p>
        Its {formatBytes(message.size)} become{" "}
        <b>
          {formatLineBytes(
            link,
            total(({ bytes }) => bytes.length),
          )}
        </b>{" "}
        in {plural(frames.length, "frame")}, which take <b>{formatMs(total(({ ms }) => ms))}</b> (modelled).
      </p>
      {pager}
      <ol className="bare frames">
        {frames.slice(start, end).map((frame, at) => (
          <FrameView key={start + at} frame={frame} link={link} />
        ))}
      </ol>
      <p className="note">
        {describeLink(link)}. {link.source}
      </p>
    </>
  );
}

export default function Frames({
  scene,
  message,
  place,
}: {
  scene: Scene;
  message: Message;
  place: Place;
}): JSX.Element {
  const { roles } = scene.target.scheme;
  const crossed = LINKS.filter((link) =>
    Object.values(linkEnds(link, roles)).every((end) => end === message.from || end === message.to),
  );
  const usual = roles.includes("card") ? undefined : crossed.find(({ framing }) => framing === "spi");
  const link = crossed.find(({ name }) => name === place.get("link")) ?? usual ?? crossed[0];
  if (!link) {
    return (
      <p>
        No link is modelled between the {roleName(message.from)} and the {roleName(message.to)}.
      </p>
    );
  }
  return (
    <>
      <SelectField label="Link" value={link.name} onChange={(name) => place.set({ link: name })}>
        {crossed.map(({ name, title }) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </SelectField>
      <FrameList scene={scene} message={message} link={link} />
    </>
  );
}
