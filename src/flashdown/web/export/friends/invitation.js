// The link to a table that a browser hosts, and what each side remembers of it. Nothing here uses the network.

import { HOME } from "../../connection/api.js";
import { recall, remember } from "../../state/memory.js";
import { fingerprintOf, newKeyPair, newSecret } from "./keys.js";

/**
 * @typedef {object} Invitation
 * @property {string} code The table's.
 * @property {string} secret It names the room and encrypts the signalling.
 * @property {string} fingerprint Of the hosting browser's public key. It never changes.
 */

/** @typedef {Omit<Invitation, "code"> & import("./keys.js").KeyPair} Sharing */
/** @typedef {Omit<Invitation, "code"> & {untried?: string[]}} KeptInvitation With the secrets of links opened since, newest first. */

const FRAGMENT = /(?:^|#)([A-Z0-9]+)\.([\w-]{22})\.([\w-]{22})(?![\w-])/;
const UNTRIED_KEPT = 2; // Each costs a room, until the host is found.

/**
 * @param {string} fragmentOrLink
 * @returns {Invitation | null}
 */
export function readInvitation(fragmentOrLink) {
  const [, code, secret, fingerprint] = FRAGMENT.exec(fragmentOrLink.trim()) ?? [];
  return code ? { code, secret, fingerprint } : null;
}

/** @param {Invitation} invitation */
export const linkOf = ({ code, secret, fingerprint }) => `${HOME.href}#${code}.${secret}.${fingerprint}`;

/**
 * @param {"shared" | "invitations"} list
 * @param {string} code
 * @param {Sharing | KeptInvitation | undefined} entry Undefined forgets it.
 */
function keep(list, code, entry) {
  const { [code]: before, ...others } = recall(list) ?? {};
  if (entry || before) remember(list, entry ? { ...others, [code]: entry } : others);
}

/** @type {(code: string) => KeptInvitation | undefined} */
const keptInvitation = (code) => recall("invitations")?.[code];

/**
 * Only the host can tell an old link from a new one, so a second secret is kept beside the first.
 * @param {Invitation} invitation
 */
export function rememberInvitation({ code, secret, fingerprint }) {
  const kept = keptInvitation(code);
  if (kept?.fingerprint !== fingerprint) return keep("invitations", code, { secret, fingerprint });
  if (secret === kept.secret) return;
  const untried = [...new Set([secret, ...(kept.untried ?? [])])].slice(0, UNTRIED_KEPT);
  keep("invitations", code, { ...kept, untried });
}

/** The host has answered to this secret, or sent it, so any other is out of date. @param {Invitation} invitation */
export const confirmInvitation = ({ code, secret, fingerprint }) =>
  keep("invitations", code, { secret, fingerprint });

/** @param {string} code */
export const untriedSecrets = (code) => keptInvitation(code)?.untried ?? [];

/** @type {(code: string) => Invitation | null} */
export function recallInvitation(code) {
  const kept = keptInvitation(code);
  return kept ? { code, secret: kept.secret, fingerprint: kept.fingerprint } : null;
}

/** @param {string} code */
export const forgetInvitation = (code) => keep("invitations", code, undefined);

/** Whether this browser is a guest at any table. */
export const hasInvitations = () => Object.keys(recall("invitations") ?? {}).length > 0;

/** @type {(code: string) => Sharing | undefined} */
export const recallSharing = (code) => recall("shared")?.[code];

/** The invitation to a table, whether this browser hosts it or is a guest. @type {(code: string) => Invitation | null} */
export function invitationTo(code) {
  const sharing = recallSharing(code);
  return sharing
    ? { code, secret: sharing.secret, fingerprint: sharing.fingerprint }
    : recallInvitation(code);
}

/** @param {string} code */
export const isShared = (code) => Boolean(recallSharing(code));

/** Gives a table its secret and keys, unless it has them. @param {string} code */
export async function shareTable(code) {
  const keys = await newKeyPair();
  const fingerprint = await fingerprintOf(keys.publicKey);
  if (!isShared(code)) keep("shared", code, { secret: newSecret(), fingerprint, ...keys });
}

/** @type {(code: string, sharing: Sharing) => Sharing} */
export function changeSecret(code, sharing) {
  const changed = { ...sharing, secret: newSecret() };
  keep("shared", code, changed);
  return changed;
}

/** @param {string} code */
export const forgetSharing = (code) => keep("shared", code, undefined);
