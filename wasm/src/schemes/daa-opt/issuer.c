/* The issuer: it gives one credential to each TPM key that it has admitted. */
#include "schemes/daa-opt/protocol.h"
#include "schemes/daa/join_nonce.h"

typedef struct {
    uint8_t tpk[G1_BYTES];
    uint8_t has_joined;
} opt_member;

typedef struct {
    uint8_t A[G1_BYTES];
    uint8_t x[CURVE_BYTES];
    uint8_t u[CURVE_BYTES];
} opt_issued;

typedef struct {
    uint8_t id[MEMBER_ID_BYTES];
    uint8_t C[G1_BYTES];
    opt_issued credential;
} opt_undelivered;

typedef struct {
    daa_issuer base;
    bool is_lent;
    zk_list undelivered;
    zk_buffer pending; /* a member has at most one pending join */
} opt_issuer;

static zk_status issuer_init(void *state, zk_call *call, zk_bytes params) {
    opt_issuer *issuer = state;
    issuer->is_lent = zk_lists_are_lent(params);
    members_start(&issuer->base.members, G1_BYTES, sizeof(opt_member));
    undelivered_start(&issuer->undelivered, sizeof(opt_undelivered));
    return ZK_OK;
}

static void issuer_release(void *state) {
    opt_issuer *issuer = state;
    zk_list_free(&issuer->base.members);
    zk_list_free(&issuer->undelivered);
    zk_buffer_free(&issuer->pending);
}

/* The host picks hsk, so a second credential would give the platform a second pseudonym. A member that has joined may
 * only fetch an undelivered credential, and only for the C that it was made for. Before C is known, it is NULL. */
static zk_status find_joining_member(const opt_issuer *issuer, zk_call *call, opt_member *member, const uint8_t *C,
                                     opt_undelivered *kept) {
    ZK_TRY(members_find(&issuer->base.members, call, member));
    member_id_of(kept->id, zk_view(member->tpk, G1_BYTES));
    bool resumes = zk_list_find(&issuer->undelivered, kept->id, kept) && (C == NULL || zk_equal(C, kept->C, G1_BYTES));
    ZK_CHECK(!member->has_joined || resumes, "one-join-per-tpm");
    member->has_joined = member->has_joined && resumes; /* this changes it only when a test disables the check */
    return ZK_OK;
}

static zk_status issuer_request(void *state, zk_call *call) {
    opt_issuer *issuer = state;
    g1_point tpk;
    opt_member member = {0};
    opt_undelivered kept;
    ZK_REQUIRE(issuer->base.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(g1_read_all(call, call->input[0], &tpk));
    g1_to_bytes(member.tpk, &tpk);
    ZK_TRY(find_joining_member(issuer, call, &member, NULL, &kept));

    join_nonce join;
    memcpy(join.key, member.tpk, G1_BYTES);
    return join_nonce_send(&issuer->pending, call, &join, sizeof join);
}

static zk_status check_join_proofs(const daa_public_key *key, zk_call *call, const opt_join_response *response,
                                   const uint8_t nonce[DAA_NONCE_BYTES]) {
    const tpm_proof *proof = &response->tpm_proof;
    g1_point E;
    opt_signed_data data;
    g1_recommit_vartime(&E, &proof->s, &g1_generator, &proof->c, &response->tpk);
    opt_join_data(&data, key, &response->tpk, &E, nonce);
    ZK_CHECK(opt_challenge_matches(&proof->c, &proof->nonce, &data), "tpm-proof");

    scalar ch;
    g1_jacobian sum;
    g1_point R;
    scalar_negate(&ch, &response->ch);
    const g1_term terms[] = {
        {&response->sh, &g1_generator},
        {&response->su, &key->generators[OPT_H0]},
        {&ch, &response->C},
    };
    g1_sum_vartime(&sum, terms, ZK_COUNT(terms));
    g1_normalize(&R, &sum, 1);
    opt_join_challenge(&ch, key, response, &R, nonce);
    ZK_CHECK(scalar_equal(&ch, &response->ch), "host-proof");
    return ZK_OK;
}

/* A = [1 / (gamma + x)](g1 + tpk + C + [u'']h0). */
static void make_credential(opt_issued *out, const daa_issuer *issuer, const opt_join_response *response,
                            zk_stream *rng) {
    scalar x;
    scalar u;
    scalar exponent;
    do {
        scalar_random(&x, rng);
        scalar_add(&exponent, &issuer->secret[0], &x);
    } while (zk_declassified(scalar_is_zero(&exponent))); /* a refused x is never used */
    scalar_invert(&exponent, &exponent);
    scalar_random(&u, rng);

    g1_jacobian sum;
    g1_point A;
    g1_sum(&sum, &(g1_term){&u, &issuer->key.generators[OPT_H0]}, 1);
    g1_add(&sum, &issuer->key.generators[OPT_G1]);
    g1_add(&sum, &response->tpk);
    g1_add(&sum, &response->C);
    g1_normalize(&A, &sum, 1);
    g1_mul(&A, &exponent, &A);
    zk_wipe(&exponent, sizeof exponent); /* with x it gives gamma */
    g1_to_bytes(out->A, &A);
    scalar_to_bytes(out->x, &x);
    scalar_to_bytes(out->u, &u);
}

static zk_status issuer_issue(void *state, zk_call *call) {
    opt_issuer *issuer = state;
    opt_join_response response;
    opt_member member = {0};
    join_nonce join = {0};
    ZK_REQUIRE(issuer->base.has_key, ZK_OUT_OF_ORDER, "it has no key yet");
    ZK_TRY(opt_join_response_read(call, call->input[0], &response));
    g1_to_bytes(member.tpk, &response.tpk);
    memcpy(join.key, member.tpk, G1_BYTES);
    ZK_TRY(join_nonce_take(&issuer->pending, call, &join, sizeof join));
    ZK_TRY(check_join_proofs(&issuer->base.key, call, &response, join.nonce));

    opt_undelivered kept;
    uint8_t C[G1_BYTES];
    g1_to_bytes(C, &response.C);
    ZK_TRY(find_joining_member(issuer, call, &member, C, &kept));
    if (!member.has_joined) {
        memcpy(kept.C, C, sizeof C);
        make_credential(&kept.credential, &issuer->base, &response, call->rng);
        if (issuer->is_lent) ZK_TRY(zk_list_append(&issuer->undelivered, call, &kept, 1));
        member.has_joined = true;
        zk_list_replace(&issuer->base.members, &member);
    }
    zk_write(call, "A", kept.credential.A, G1_BYTES);
    zk_write(call, "x", kept.credential.x, CURVE_BYTES);
    zk_write(call, "u″", kept.credential.u, CURVE_BYTES);
    return zk_send(call, "credential");
}

static const zk_step_type ISSUER_STEPS[] = {
    {"generateKey", "Key Generation", 0, 0, daa_generate_key},
    {"publicKey", "Key Export", 0, 0, daa_send_public_key},
    {"admit", "Admission", 1, 1, daa_admit},
    {"members", "Admission", 0, 1, daa_send_members},
    {"request", "Issuer Request", 1, 1, issuer_request},
    {"issue", "Issuer Response", 1, 1, issuer_issue},
};

const zk_role_type OPT_ISSUER = {
    ZK_ROLE("issuer", opt_issuer, ISSUER_STEPS),
    .init = issuer_init,
    .release = issuer_release,
    .save = daa_issuer_save,
    .load = daa_issuer_load,
};
