// A message as the frames that would carry it over a link.
import { useMemo, type JSX } from "react";
import { toHex } from "../../common/bytes.js";
import { formatBytes, formatMs, plural } from "../../common/format.js";
import { frameMessages, linkEnds, type Frame } from "../../sizing/links/frames.js";
import type { Link } from "../../sizing/links/link.js";
import { describeLink, formatLineBytes, LINKS } from "../../sizing/links/presets.js";
import { cutIntoFields } from "../../workers/transcript.js";
import type { ViewState } from "../shell/address.js";
import { SelectField } from "../ui/controls.js";
import { colourClass, roleName, routeOf } from "../ui/labels.js";
import { usePage } from "../ui/Pager.js";
import { UnreadValues } from "../ui/Unread.js";
import type { MessageProps } from "./MessageDetail.js";

const FRAMES_PER_PAGE = 6;
const MOST_BYTES_OF_A_FIELD = 6;

function FrameView({ frame, link }: { frame: Frame; link: Link }): JSX.Element {
  return (
    <li>
      <p>
        <b>{frame.label}</b>{" "}
        <span className="note">
          {routeOf(frame)} · {formatLineBytes(link, frame.bytes.length)} · {formatMs(frame.ms)}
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

function FrameList({ scene, message, link }: MessageProps & { link: Link }): JSX.Element {
  const frames = useMemo(() => {
    // Sequence numbers run on through a phase, and a response shares its exchange with the command before it.
    const inPhase = scene.transcript.messages.filter(({ phase }) => phase === message.phase);
    const index = inPhase.indexOf(message);
    const all = frameMessages(link, inPhase.slice(0, index + 2), linkEnds(link, scene.target.scheme.roles));
    return all.filter((frame) => frame.message === index);
  }, [scene, message, link]);
  const { start, end, pager } = usePage(frames.length, FRAMES_PER_PAGE, "frames");
  const lineBytes = frames.reduce((sum, { bytes }) => sum + bytes.length, 0);
  const totalMs = frames.reduce((sum, { ms }) => sum + ms, 0);
  return (
    <>
      <p>
        Its {formatBytes(message.size)} become <b>{formatLineBytes(link, lineBytes)}</b> in{" "}
        {plural(frames.length, "frame")}, which take <b>{formatMs(totalMs)}</b> (modelled).
      </p>
      {pager}
      <ol className="bare frames tiny-notes">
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

export default function Frames({ scene, message, state }: MessageProps & { state: ViewState }): JSX.Element {
  const { roles } = scene.target.scheme;
  const crossed = LINKS.filter((link) =>
    Object.values(linkEnds(link, roles)).every((end) => end === message.from || end === message.to),
  );
  const usual = roles.includes("card") ? undefined : crossed.find(({ framing }) => framing === "spi");
  const link = crossed.find(({ name }) => name === state.get("link")) ?? usual ?? crossed[0];
  const choices = crossed.map(({ name, title }) => [name, title] as const);
  if (!link) {
    return (
      <p>
        No link is modelled between the {roleName(message.from)} and the {roleName(message.to)}.
      </p>
    );
  }
  return (
    <>
      <SelectField label="Link" value={link.name} choices={choices} onChange={(name) => state.set({ link: name })} />
      {!LINKS.some(({ name }) => name === state.get("link")) && (
        <UnreadValues state={state} used={{ link: link.name }} />
      )}
      <FrameList scene={scene} message={message} link={link} />
    </>
  );
}
