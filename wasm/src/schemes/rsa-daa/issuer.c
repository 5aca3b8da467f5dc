/* The issuer: it signs the hidden secret of each TPM whose endorsement key it has admitted. */
#include "bigint/inverse.h"
#include "bigint/oaep.h"
#include "bigint/prime.h"
#include "schemes/daa/members.h"
#include "schemes/rsa-daa/key_proof.h"
#include "schemes/rsa-daa/rogues.h"

enum { MOST_OPEN_JOINS = 1024 };

/* A member is kept as the digests of EK and N_I, which are far shorter than the numbers. */
typedef struct {
    uint8_t id[MEMBER_ID_BYTES];
    uint8_t pseudonym[MEMBER_ID_BYTES]; /* the digest of N_I, or zeros until the TPM joins */
} rsa_member;

typedef struct {
    uint8_t endorsement_key[RSA_N_BYTES];
    uint8_t n_e[RSA_SEALED_BYTES];
    big U, N, n_i;
} rsa_open_join;

typedef struct {
    rsa_public public;
    rsa_secret secret;
    big zeta;
    zk_list members;
    zk_buffer open_joins; /* the oldest comes first */
    rogue_list rogues;
} rsa_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    rsa_issuer *issuer = state;
    members_start(&issuer->members, MEMBER_ID_BYTES, sizeof(rsa_member));
    rogue_list_start(&issuer->rogues, RSA_RHO_BYTES, params);
    return ZK_OK;
}

static void issuer_release(void *state) {
    rsa_issuer *issuer = state;
    zk_list_free(&issuer->members);
    zk_buffer_free(&issuer->open_joins);
    zk_list_free(&issuer->rogues.keys);
}

static zk_status issuer_public_key(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    ZK_REQUIRE(issuer->public.present, ZK_OUT_OF_ORDER, "it has no key yet");
    return rsa_send(call, "public-key", RSA_PUBLIC_KEY, &issuer->public.key);
}

/* Inputs: the issuer's name, and optionally the primes to use. */
static zk_status issuer_generate_key(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    ZK_REQUIRE(!issuer->public.present, ZK_OUT_OF_ORDER, "it already has a key");
    ZK_TRY(rsa_key_generate(&issuer->secret, &issuer->public, call, zk_optional_input(call, 1)));
    rsa_issuer_base(&issuer->zeta, &issuer->public, call->input[0]);
    return issuer_public_key(issuer, call);
}

static zk_status issuer_prove_key(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    ZK_REQUIRE(issuer->public.present, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(rsa_key_proof_write(call, &issuer->secret, &issuer->public));
    return zk_send(call, "key-proof");
}

static rsa_member new_member(const uint8_t endorsement_key[RSA_N_BYTES]) {
    rsa_member member = {0};
    member_id_of(member.id, zk_view(endorsement_key, RSA_N_BYTES));
    return member;
}

static rsa_open_join *open_join_of(const rsa_issuer *issuer, const uint8_t endorsement_key[RSA_N_BYTES]) {
    return zk_buffer_find(&issuer->open_joins, sizeof(rsa_open_join), endorsement_key, RSA_N_BYTES);
}

static zk_status read_endorsement_key(zk_call *call, zk_bytes encoded, uint8_t bytes[RSA_N_BYTES], big *number) {
    ZK_TRY(zk_read_all(call, encoded, bytes, RSA_N_BYTES));
    big_from_bytes(number, bytes, RSA_N_BYTES);
    ZK_CHECK(oaep_is_public_key(number), "endorsement-key");
    return ZK_OK;
}

static zk_status issuer_admit(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    uint8_t endorsement_key[RSA_N_BYTES];
    big number;
    ZK_TRY(read_endorsement_key(call, call->input[0], endorsement_key, &number));
    rsa_member member = new_member(endorsement_key);
    return zk_list_add(&issuer->members, call, &member);
}

static zk_status issuer_members(void *state, zk_call *call) {
    const rsa_issuer *issuer = state;
    return members_send_page(&issuer->members, call);
}

static zk_status issuer_pseudonyms(void *state, zk_call *call) {
    const rsa_issuer *issuer = state;
    return rsa_rogues_send_powers(&issuer->rogues, call, &issuer->public, &issuer->zeta);
}

static zk_status issuer_revoke(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    return rsa_rogues_add_leak(&issuer->rogues, call, &issuer->public);
}

static zk_status issuer_import_rogues(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    return rsa_rogues_import(&issuer->rogues, call, &issuer->public);
}

/* Inputs: the endorsement key that the host names, and the TPM's request. */
static zk_status issuer_request(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    const rsa_public *public = &issuer->public;
    ZK_REQUIRE(public->present, ZK_OUT_OF_ORDER, "it has no key yet");
    uint8_t endorsement_key[RSA_N_BYTES];
    rsa_join join;
    big inverse;
    ZK_TRY(read_endorsement_key(call, call->input[0], endorsement_key, &join.EK));
    ZK_TRY(rsa_read_all(call, call->input[1], RSA_JOIN_REQUEST, &join));
    rsa_member member = new_member(endorsement_key);
    ZK_TRY(members_find(&issuer->members, call, &member));
    ZK_TRY(rsa_invert_unit(call, &inverse, &join.U, &public->key.n));
    ZK_TRY(rsa_check_member(call, &join.N, &public->Gamma, &public->key.rho));
    ZK_TRY(rsa_rogues_check(&issuer->rogues, call, public, &issuer->zeta, &join.N));

    zk_mark("Join 4.b", 0, 0);
    rsa_open_join *open = open_join_of(issuer, endorsement_key); /* a TPM has at most one */
    if (open != NULL) zk_buffer_remove(&issuer->open_joins, open, sizeof *open);
    open = pending_join_add(&issuer->open_joins, sizeof *open, MOST_OPEN_JOINS);
    ZK_ALLOCATED(open);
    big_random(&join.n_i, L_H, call->rng);
    big_declassify(&join.n_i); /* it is sent */
    *open = (rsa_open_join){.U = join.U, .N = join.N, .n_i = join.n_i};
    memcpy(open->endorsement_key, endorsement_key, RSA_N_BYTES);
    zk_stream_read(call->rng, open->n_e, RSA_SEALED_BYTES);
    oaep_encrypt(&join.sealed, &join.EK, zk_text(RSA_OAEP_LABEL), zk_view(open->n_e, RSA_SEALED_BYTES), call->rng);
    return rsa_send(call, "join-challenge", RSA_JOIN_CHALLENGE, &join);
}

/* Moves an open join into `join`, with the a_U that it expects. */
static void close_join(rsa_issuer *issuer, rsa_join *join, big *a_U, rsa_open_join *open) {
    *join = (rsa_join){.par = issuer->public.key, .zeta = issuer->zeta, .U = open->U, .N = open->N, .n_i = open->n_i};
    big_from_bytes(&join->EK, open->endorsement_key, RSA_N_BYTES);
    rsa_endorsement(a_U, join, open->n_e);
    zk_buffer_remove(&issuer->open_joins, open, sizeof *open);
}

static zk_status check_join_proof(const rsa_issuer *issuer, zk_call *call, rsa_join *join) {
    const rsa_public *public = &issuer->public;
    const rsa_key *key = &public->key;
    big number;
    big_invert_vartime(&number, &join->U, &key->n);
    POWER_PRODUCT_VARTIME(&join->U_mask, &public->n, power_of(&number, &join->c), power_of(&key->R0, &join->s.f0),
                          power_of(&key->R1, &join->s.f1), power_of(&key->S, &join->s.v));
    rsa_recommit_pseudonym(&join->N_mask, &join->N, &join->c, &join->zeta, &join->s, &public->Gamma, &key->rho);
    rsa_join_host_hash(join, public->id);
    rsa_join_challenge(&number, join);
    /* Departure: U must be a square. That is asked only once the proof holds, and has the proof's error, so
     * that nobody learns from it whether a number of their choice is one. */
    ZK_CHECK(big_equal(&number, &join->c) && rsa_is_square(&issuer->secret, &join->U), "join-proof");
    return ZK_OK;
}

/* Departure: one pseudonym for each TPM, or it could leave a listed f behind by changing cnt. */
static zk_status record_pseudonym(rsa_issuer *issuer, zk_call *call, const rsa_join *join) {
    uint8_t endorsement_key[RSA_N_BYTES];
    uint8_t N[RSA_GAMMA_BYTES];
    uint8_t pseudonym[MEMBER_ID_BYTES];
    big_to_bytes(endorsement_key, sizeof endorsement_key, &join->EK);
    big_to_bytes(N, sizeof N, &join->N);
    member_id_of(pseudonym, zk_view(N, sizeof N));
    rsa_member member = new_member(endorsement_key);
    ZK_TRY(members_find(&issuer->members, call, &member));
    bool is_first = zk_is_zero(member.pseudonym, sizeof pseudonym);
    ZK_CHECK(is_first || zk_equal(member.pseudonym, pseudonym, sizeof pseudonym), "one-key");
    memcpy(member.pseudonym, pseudonym, sizeof pseudonym);
    zk_list_replace(&issuer->members, &member);
    return ZK_OK;
}

/* Draws a prime in [E0, E0 + 2^(L_E_SPREAD - 1)]. */
static void draw_credential_prime(big *e, zk_stream *rng) {
    prime_search search = {.rng = rng, .rounds = PRIME_ROUNDS_FOR_ANY};
    big start;
    do {
        big_random(&start, L_E_SPREAD - 1, rng);
        big_set_bit(&start, 0);
        big_set_bit(&start, L_E - 1);
    } while (!prime_next_vartime(e, &start, &(big){{2}}, &search) || big_bits(e, L_E_SPREAD - 1, 1) != 0);
}

static void make_credential(const rsa_issuer *issuer, zk_call *call, rsa_join *join) {
    const rsa_public *public = &issuer->public;
    const big *order = &issuer->secret.order;
    struct {
        big Q, d, r, commitment;
    } work;
    zk_mark("Join 5", 0, 0);
    big_random(&join->v2, L_V - 1, call->rng);
    big_set_bit(&join->v2, L_V - 1);
    big_declassify(&join->v2); /* it is sent */
    draw_credential_prime(&join->e, call->rng);
    rsa_credential_power(&work.Q, join, &public->key, &public->n);
    big_invert(&work.d, &join->e, order);
    POWER_PRODUCT(&join->A, &public->n, secret_power(&work.Q, &work.d, L_N));
    rsa_show(call, "Q", &work.Q);
    rsa_show(call, "d", &work.d);

    zk_mark("Join 6.b", 0, 0);
    big_random_nonzero_below(&work.r, order, call->rng);
    POWER_PRODUCT(&work.commitment, &public->n, secret_power(&work.Q, &work.r, L_N));
    rsa_issue_challenge(&join->c2, join, public->id, &work.commitment);
    big_mul(&work.d, &work.d, &join->c2);
    big_sub_mod(&join->s_e, &work.r, &work.d, order);
    zk_wipe(&work, sizeof work);
}

static rsa_open_join *open_join_with_nonce(const rsa_issuer *issuer, const big *n_i) {
    rsa_open_join *joins = (rsa_open_join *)issuer->open_joins.data;
    for (size_t i = 0; i < issuer->open_joins.len / sizeof *joins; i++) {
        if (big_equal(&joins[i].n_i, n_i)) return &joins[i];
    }
    return NULL;
}

/* Inputs: the response, and optionally the endorsement key or the challenge of its join. Without that second input, the
 * response is taken to be for the latest join. */
static zk_status issuer_issue(void *state, zk_call *call) {
    rsa_issuer *issuer = state;
    ZK_REQUIRE(issuer->public.present, ZK_OUT_OF_ORDER, "it has no key yet");
    const zk_buffer *joins = &issuer->open_joins;
    rsa_open_join *open = joins->len > 0 ? (rsa_open_join *)(joins->data + joins->len) - 1 : NULL;
    rsa_join join;
    bool is_named = call->input_count > 1;
    if (is_named && call->input[1].len == RSA_N_BYTES) {
        open = open_join_of(issuer, call->input[1].data);
    } else if (is_named) {
        ZK_TRY(rsa_read_all(call, call->input[1], RSA_JOIN_CHALLENGE, &join));
        open = open_join_with_nonce(issuer, &join.n_i);
    }
    ZK_CHECK(open != NULL, "open-join");
    ZK_REQUIRE(open != NULL, ZK_OUT_OF_ORDER, "it has no open join"); /* only when a test disables that check */

    big a_U;
    close_join(issuer, &join, &a_U, open);
    ZK_TRY(rsa_read_all(call, call->input[0], RSA_JOIN_RESPONSE, &join));
    ZK_CHECK(zk_declassified(big_equal(&a_U, &join.a_U)), "endorsement"); /* the refusal tells it */
    ZK_TRY(check_join_proof(issuer, call, &join));
    ZK_TRY(record_pseudonym(issuer, call, &join));
    make_credential(issuer, call, &join);
    return rsa_send(call, "credential", RSA_CREDENTIAL, &join);
}

static void issuer_save(const void *state, zk_call *call) {
    const rsa_issuer *issuer = state;
    rsa_public_save(&issuer->public, call);
    if (issuer->public.present) {
        rsa_secret_save(&issuer->secret, call);
        rsa_write_number(call, "zetaI", &issuer->zeta, L_GAMMA);
    }
    zk_list_save(&issuer->members, call);
    zk_list_save(&issuer->rogues.keys, call);
}

static zk_status issuer_load(void *state, zk_call *call, zk_bytes *saved) {
    rsa_issuer *issuer = state;
    ZK_TRY(rsa_public_load(&issuer->public, call, saved));
    if (issuer->public.present) {
        ZK_TRY(rsa_secret_load(&issuer->secret, call, saved, &issuer->public.key));
        ZK_TRY(rsa_read_number(call, saved, &issuer->zeta, L_GAMMA));
        big_declassify(&issuer->zeta); /* it is a hash of the issuer's name */
    }
    ZK_TRY(zk_list_load(&issuer->members, call, saved));
    return zk_list_load(&issuer->rogues.keys, call, saved);
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Prime Search", 1, 2, issuer_generate_key},
    {"publicKey", "Key Export", 0, 0, issuer_public_key},
    {"proveKey", "Key Proof", 0, 0, issuer_prove_key},
    {"admit", "Admission", 1, 1, issuer_admit},
    {"members", "Admission", 0, 1, issuer_members},
    {"request", "Join 3", 2, 2, issuer_request},
    {"issue", "Join 4.g", 1, 2, issuer_issue},
    {"revoke", "Revocation", 2, 2, issuer_revoke},
    {"importRogueList", "Revocation", 1, 1, issuer_import_rogues},
    {"pseudonyms", "Revocation", 0, 0, issuer_pseudonyms},
};

const zk_role_type RSA_ISSUER = {
    ZK_ROLE("issuer", rsa_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = issuer_save,
    .load = issuer_load,
};
