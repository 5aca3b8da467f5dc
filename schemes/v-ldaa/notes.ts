import { COMMON_CHECKS, type Notes } from "../shared/notes.js";

const BASENAME = { bsn: "The basename, after its length. One TPM has one pseudonym for each basename." };

const HOST_KEY = {
  uH: "a_H·e_H, the host's public key.",
  cH: "The seed of the challenge in the host's proof that it knows e_H.",
  zH: "The responses of that proof.",
};

const REVOCABLE_PSEUDONYM = {
  nym: "D·e0 + e′, the pseudonym. D is the hash of the basename, and e′ is noise that the TPM derives for it.",
  cRev: "The seed of the challenges in the revocation signature, which shows that the pseudonym has that form.",
  zRev: "The responses of the revocation signature: a pair for each round.",
};

const TPM_SHARE = {
  c: "The seed of the one challenge that the TPM and the host both answer.",
  zT: "The TPM's responses, for e0, e1 and e′. The same e0 is in the credential and in the pseudonym.",
};

const SIGNATURE = {
  c: "The seed of the challenge, which covers the message and the certificate.",
  z: "The responses, which show that the signer knows the secret behind the pseudonym.",
};

const PARTS = {
  "Key Generation": "Draws the role's long-term secrets, and computes the public half. The issuer's is a trapdoor.",
  "Key Export": "Writes out a key, or the list of members.",
  "Key Expansion": "Expands the issuer's seed into twelve polynomials, and keeps their transforms for later steps.",
  Admission: "Lists an endorsement key as that of a genuine TPM.",
  Relay: "Passes a message on. The paper does not time this.",
  "Issuer Request": "Encrypts a fresh secret to the TPM's endorsement key.",
  "Host Response": "Proves that the host knows the secret behind its public key.",
  "TPM Response": "Decrypts the issuer's secret, proves that it knows its own key, and authenticates both proofs.",
  "Issuer Response": "Checks the MAC and both proofs, draws a new tag, and encrypts the credential.",
  "Preimage Sampling":
    "Uses the trapdoor to draw a short solution of the issuer's equation. The perturbation is drawn in the FFT domain, where the paper builds its covariance matrix.",
  "TPM Open": "Checks the MAC, and decrypts the credential.",
  "Host Verify": "Checks that the credential is short, and solves the issuer's equation for both keys.",
  "Revocation Signature": "Derives the pseudonym, and proves its form in rounds with monomial challenges.",
  BlindSign:
    "Commits to the tag, and proves that a credential exists for the keys behind the pseudonym. The host makes 5.71 attempts on average, and the TPM 2.73 for each.",
  "Certificate Check": "Checks both signatures of a certificate, before the host releases it or the issuer revokes it.",
  "Error Sampling": "Draws the Gaussian masks of an attempt.",
  Multiplication: "Multiplies the masks by D, and the secret by the challenge.",
  Hashing: "Hashes the message, the pseudonym and the commitment, and expands the challenge.",
  "Rejection Sampling": "Decides whether the responses may be shown, so that they say nothing of the secret.",
  "Certificate Hash": "Hashes the certificate, to look it up among those already checked.",
  "Revocation Verify": "Decodes and hashes the revocation signature. The paper's Verify does not check it.",
  "Revocation Verify: Multiplication": "Recomputes the commitments of the revocation signature.",
  BlindVerify: "Decodes the attestation, checks its norms, and hashes its rows.",
  "BlindVerify: Multiplication": "Evaluates every row of the three proofs on the responses.",
  "Message Verify": "Decodes and hashes the signature on the message.",
  "Message Verify: Multiplication": "Recomputes the commitment of that signature.",
  "Rogue List": "Compares the pseudonym with those of the listed orders, and with that of each leaked key.",
  Link: "Verifies two signatures, and measures the distance between their pseudonyms.",
  Order: "Signs the order that names a pseudonym.",
  Confirmation: "Checks an order. If it names this TPM, signs a confirmation and erases the key.",
  "Confirmation Check": "Checks the order, and the TPM's signature on it.",
  Revocation: "Adds an order or leaked keys to the verifier's lists.",
};

const MESSAGES: Notes["messages"] = {
  "public-key": {
    about: "The issuer's key.",
    fields: {
      set: "Names the parameter set.",
      seed: "Expands into every uniform polynomial of the scheme, so that nobody can plant a trapdoor in them.",
      b: "−ā·R, which hides the trapdoor R.",
      uRA: "The key that revocation orders are checked with.",
    },
  },
  "endorsement-key": {
    about: "The TPM's lifelong identity. The issuer sees it; a verifier never does.",
    fields: { ek: "A Ring-LWE encryption key, whose secret never leaves the TPM." },
  },
  "join-challenge": {
    about: "A secret that only the named TPM can read. It keys the rest of the Join.",
    fields: { ct: "The secret, encrypted to the endorsement key." },
  },
  "join-command": {
    about: "The issuer's challenge, with the host's half of the request.",
    fields: { ct: "The issuer's secret, still encrypted.", ...HOST_KEY },
  },
  "join-request": {
    about: "Both public keys with their proofs, authenticated by the TPM.",
    fields: {
      sid: "Names this Join: the hash of the endorsement key and the challenge.",
      ...HOST_KEY,
      uT: "a_T·e_T, the TPM's public key.",
      cT: "The seed of the challenge in the TPM's proof that it knows e_T.",
      zT: "The responses of that proof.",
      mac: "Shows that the TPM behind the endorsement key sent all of this.",
    },
  },
  "sealed-credential": {
    about: "The credential, which only that TPM can open.",
    fields: { body: "The tag and the short vector, encrypted.", mac: "Authenticates them." },
  },
  credential: {
    about: "The issuer's signature on the sum of both public keys.",
    fields: {
      i: "The tag, which no other member has. Certificates show only commitments to it.",
      s: "A short vector with [ā | b + i·g]·s = u + uT + uH.",
    },
  },
  "pseudonym-command": { about: "Asks the TPM for a pseudonym.", fields: BASENAME },
  "revocable-pseudonym": {
    about: "The pseudonym, with the first signature of the certificate.",
    fields: REVOCABLE_PSEUDONYM,
  },
  "attest-command": {
    about: "Opens an attempt at the attestation. If another follows, the host's rejection sampling refused this one.",
    fields: {
      ...BASENAME,
      hd: "The hash of the commitments to the tag, and of the host's masked rows.",
      wH: "The host's part of the masked credential equation.",
    },
  },
  "attest-share": { about: "The TPM's part of the attestation.", fields: TPM_SHARE },
  certificate: {
    about: "A pseudonym, and the proof that some member of the group owns it. It serves for any number of messages.",
    fields: {
      ...BASENAME,
      ...REVOCABLE_PSEUDONYM,
      t: "Commitments to the tag i, and to its multiples by the gadget.",
      ...TPM_SHARE,
      zR: "The host's responses for the commitments' randomness, and for its key e_H.",
      zS: "The host's responses for the credential.",
      zZ: "The host's responses for the product of that randomness and the credential.",
    },
  },
  "sign-command": {
    about: "Asks the TPM to sign.",
    fields: { ...BASENAME, mu: "The hash of the certificate and the message." },
  },
  signature: { about: "The TPM's signature on a message, under its pseudonym.", fields: SIGNATURE },
  "short-signature": {
    about: "A signature for a verifier that has checked the certificate before.",
    fields: { ...BASENAME, id: "The hash of the certificate, in place of it.", ...SIGNATURE },
  },
  order: {
    about: "Broadcast to every vehicle. It tells the owner of a pseudonym, whoever that is, to erase its key.",
    fields: {
      ...BASENAME,
      nym: "The pseudonym that is revoked.",
      c: "The seed of the challenge in the issuer's signature.",
      z: "The responses of that signature.",
    },
  },
  confirmation: {
    about: "The last thing that the TPM signs: that it has obeyed the order.",
    fields: { c: "The seed of the challenge, which covers the order.", z: SIGNATURE.z },
  },
  "not-named": { about: "An empty message: the order concerns another TPM.", fields: {} },
};

const CHECKS = {
  ...COMMON_CHECKS,
  set: "The key is for another parameter set than this role's.",
  "coefficient-range": "A coefficient of a ring element is not below q.",
  ternary: "A coefficient of a key is not −1, 0 or 1.",
  "response-norm": "A response is too long. Long ones can be found without any secret.",
  admitted: "The endorsement key is not on the issuer's list.",
  "one-credential-per-tpm": "This TPM already has a credential. A second would be a second identity.",
  ciphertext: "Encrypting the decrypted secret again gives other bytes than were sent.",
  "pending-session": "The request answers no challenge that is still open.",
  "request-mac": "The request does not come from the TPM that could read the challenge.",
  "host-proof": "The host has not proved that it knows the short secret behind uH.",
  "tpm-proof": "The TPM has not proved that it knows the short secret behind uT.",
  "credential-mac": "The credential was changed, or does not come from the issuer that made the challenge.",
  "tag-range": "The tag is zero, or is no element of its field.",
  "credential-norm": "The credential is not short.",
  "credential-equation": "The credential does not solve the issuer's equation for this TPM's and this host's keys.",
  "tpm-share": "The TPM did not answer this attempt with the key that was certified and that made the pseudonym.",
  "revocation-signature":
    "The certificate does not prove that the pseudonym is D times a short secret, plus short noise.",
  attestation: "The certificate does not prove a credential for the pseudonym's key, under the tag in its commitments.",
  basename: "The certificate is for another basename than the verifier expects.",
  "known-certificate": "The verifier has not checked this certificate, or no longer remembers it.",
  "message-signature": "The owner of the pseudonym did not sign this message under this certificate.",
  "revoked-pseudonym": "A listed order names a pseudonym near this one, under this basename.",
  rogue: "A leaked key on the rogue list gives a pseudonym near this one.",
  "order-signature": "The issuer did not sign the order.",
  confirmation: "The owner of the named pseudonym did not sign this order.",
  "not-erased": "The TPM has erased its key on an order.",
};

export const vLdaaNotes: Notes = { parts: PARTS, messages: MESSAGES, checks: CHECKS };
