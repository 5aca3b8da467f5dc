// All that the servers remember. Each question is one SQL statement, and so is atomic across processes.
import Database from "libsql";

/** A server whose clock is behind may still take a nonce that has expired here. */
const MOST_CLOCK_SKEW_MS = 600_000;

/** @type {(path: string) => import("attestlab/service").MemberStore & import("attestlab/service").NonceStore & { isRevoked(pseudonym: string): boolean, revoke(pseudonym: string): void }} */
export function openDatabase(path) {
  const database = new Database(path);
  database.exec(`
    PRAGMA busy_timeout = 10000;
    CREATE TABLE IF NOT EXISTS members (endorsement_key TEXT PRIMARY KEY, daa_key TEXT NOT NULL);
    CREATE TABLE IF NOT EXISTS nonces (nonce TEXT PRIMARY KEY, expires_at INTEGER NOT NULL);
    CREATE INDEX IF NOT EXISTS nonces_by_expiry ON nonces (expires_at);
    CREATE TABLE IF NOT EXISTS revoked (pseudonym TEXT PRIMARY KEY);
  `);
  return {
    bind(endorsementKey, daaKey) {
      const keepingTheFirst = "INSERT INTO members VALUES (?, ?) ON CONFLICT DO UPDATE SET daa_key = daa_key";
      return database.prepare(`${keepingTheFirst} RETURNING daa_key`).all(endorsementKey, daaKey)[0].daa_key;
    },
    spend(nonce, expiresAt) {
      database.prepare("DELETE FROM nonces WHERE expires_at < ?").run(Date.now() - MOST_CLOCK_SKEW_MS);
      return (
        database.prepare("INSERT INTO nonces VALUES (?, ?) ON CONFLICT DO NOTHING").run(nonce, expiresAt).changes === 1
      );
    },
    isRevoked: (pseudonym) => database.prepare("SELECT 1 FROM revoked WHERE pseudonym = ?").all(pseudonym).length > 0,
    revoke: (pseudonym) => void database.prepare("INSERT OR IGNORE INTO revoked VALUES (?)").run(pseudonym),
  };
}
