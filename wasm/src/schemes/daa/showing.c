#include "schemes/daa/showing.h"

/* Weighing so few credentials saves less than a bad one among them would cost. */
enum { FEWEST_TO_WEIGH = 3 };

static zk_status check_not_rogue(const daa_verifier *verifier, zk_call *call, const daa_showing *shown) {
    const rogue_list *rogues = &verifier->base.rogues;
    if (shown->has_pseudonym) return rogue_list_check(rogues, call, &shown->J, &shown->K);
    return rogue_list_check(rogues, call, &shown->blinded[DAA_B], &shown->blinded[DAA_D]);
}

zk_status daa_check_showing(const daa_verifier *verifier, zk_call *call, const daa_showing *shown) {
    ZK_TRY(daa_check_credential(&verifier->issuer.lines, call, shown->blinded));
    return check_not_rogue(verifier, call, shown);
}

zk_status daa_check_signature(const void *state, zk_call *call, const daa_claim *claim, daa_pseudonym *pseudonym) {
    daa_showing shown;
    ZK_TRY(daa_check_proof(state, call, claim, &shown));
    ZK_TRY(daa_check_showing(state, call, &shown));
    daa_name_pseudonym(pseudonym, &shown);
    return ZK_OK;
}

typedef struct {
    daa_showing shown[DAA_MOST_IN_BATCH];
    const char *failed_check[DAA_MOST_IN_BATCH];
    size_t count;
    size_t proved[DAA_MOST_IN_BATCH]; /* the places of the entries whose proofs hold */
    size_t proved_count;
} daa_batch;

/* The two equations are linear, so a sum of credentials is one. With weights of 128 bits, drawn after the signatures
 * are fixed, a sum that has a bad one in it passes with odds 2^-128 (Bellare, Garay and Rabin, 1998). */
static void weigh_credentials(g1_point sum[DAA_CREDENTIAL_POINTS], const daa_batch *batch, const size_t *places,
                              size_t count, zk_stream *rng) {
    g1_jacobian totals[DAA_CREDENTIAL_POINTS];
    for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) totals[i] = (g1_jacobian){.is_identity = true};
    for (size_t start = 0; start < count; start += GROUP_MAX_TERMS) {
        size_t terms_count = zk_min(count - start, GROUP_MAX_TERMS);
        scalar weights[GROUP_MAX_TERMS];
        g1_jacobian sums[DAA_CREDENTIAL_POINTS];
        for (size_t t = 0; t < terms_count; t++) scalar_random_128(&weights[t], rng);
        for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) {
            g1_term terms[GROUP_MAX_TERMS];
            for (size_t t = 0; t < terms_count; t++) {
                terms[t] = (g1_term){&weights[t], &batch->shown[places[start + t]].blinded[i]};
            }
            g1_sum_vartime(&sums[i], terms, terms_count);
        }
        g1_normalize(sum, sums, DAA_CREDENTIAL_POINTS);
        for (size_t i = 0; i < DAA_CREDENTIAL_POINTS; i++) g1_add(&totals[i], &sum[i]);
    }
    g1_normalize(sum, totals, DAA_CREDENTIAL_POINTS);
}

/* Halves a range that fails, until the bad credentials stand alone. */
// NOLINTNEXTLINE(misc-no-recursion): the depth is the logarithm of DAA_MOST_IN_BATCH.
static void find_bad_credentials(const daa_key_lines *lines, zk_call *call, daa_batch *batch, const size_t *places,
                                 size_t count) {
    if (count < FEWEST_TO_WEIGH) {
        for (size_t i = 0; i < count; i++) {
            if (daa_check_credential(lines, call, batch->shown[places[i]].blinded) == ZK_OK) continue;
            batch->failed_check[places[i]] = call->name;
        }
        return;
    }
    g1_point sum[DAA_CREDENTIAL_POINTS];
    weigh_credentials(sum, batch, places, count, call->rng);
    if (daa_check_credential(lines, call, sum) == ZK_OK) return;
    find_bad_credentials(lines, call, batch, places, count / 2);
    find_bad_credentials(lines, call, batch, places + count / 2, count - count / 2);
}

static zk_status check_proofs(const daa_verifier *verifier, zk_call *call, daa_batch *batch, size_t nonce_len) {
    for (zk_bytes rest = call->input[0]; rest.len > 0; batch->count++) {
        ZK_REQUIRE(batch->count < DAA_MOST_IN_BATCH, ZK_LIMIT, "one call takes at most 256 signatures");
        daa_claim claim = {.basename = zk_optional_input(call, 1)};
        ZK_TRY(zk_read_counted(call, &rest, &claim.signature));
        ZK_TRY(zk_read_view(call, &rest, &claim.nonce, nonce_len));
        ZK_TRY(zk_read_counted(call, &rest, &claim.message));
        zk_status status = daa_check_proof(verifier, call, &claim, &batch->shown[batch->count]);
        if (status == ZK_REJECTED) {
            batch->failed_check[batch->count] = call->name;
            continue;
        }
        ZK_TRY(status);
        batch->proved[batch->proved_count++] = batch->count;
    }
    return ZK_OK;
}

static zk_status judge_batch(const daa_verifier *verifier, zk_call *call, daa_batch *batch, size_t nonce_len) {
    ZK_TRY(check_proofs(verifier, call, batch, nonce_len));
    find_bad_credentials(&verifier->issuer.lines, call, batch, batch->proved, batch->proved_count);
    for (size_t i = 0; i < batch->count; i++) {
        const char *failed = batch->failed_check[i];
        if (failed == NULL && check_not_rogue(verifier, call, &batch->shown[i]) != ZK_OK) failed = call->name;
        if (failed != NULL) {
            zk_write(call, "refusal", failed, strlen(failed));
            continue;
        }
        daa_pseudonym pseudonym;
        daa_name_pseudonym(&pseudonym, &batch->shown[i]);
        zk_write(call, "pseudonym", pseudonym.bytes, pseudonym.len);
    }
    return zk_send(call, "verdicts");
}

zk_status daa_verify_batch_of(const daa_verifier *verifier, zk_call *call, size_t nonce_len) {
    ZK_REQUIRE(verifier->issuer.present, ZK_OUT_OF_ORDER, "it trusts no public key yet");
    daa_batch *batch = zk_alloc(sizeof *batch);
    ZK_ALLOCATED(batch);
    zk_status status = judge_batch(verifier, call, batch, nonce_len);
    zk_free(batch, sizeof *batch);
    return status;
}

zk_status daa_verify_batch(void *state, zk_call *call) {
    return daa_verify_batch_of(state, call, DAA_NONCE_BYTES);
}
