/* V-LDAA's building blocks, one to a step, so that each can be held against its definition in every build. Elements
 * are encoded as in messages. Other numbers are 64-bit words or doubles, as they lie in memory. */
#include "base/params.h"
#include "base/role.h"
#include "lattice/wide_gaussian.h"
#include "schemes/v-ldaa/credential.h"
#include "schemes/v-ldaa/revocation.h"
#include "schemes/v-ldaa/tpm_key.h"

typedef struct {
    vl_party party;
    trapdoor door;
    vl_tpm_key key;
} vl_workbench;

/* This set is so small that the whole covariance of its preimages can be measured. The parameter "tiny" picks it. */
static const vl_recipe TINY_RECIPE = {0, 8, 971, {3, 10, 25.3, 8 * 25.3}, 2, 16};

static const uint8_t NO_LENGTH[VL_LENGTH_BYTES] = {0};
static const zk_bytes EMPTY_BASENAME = {NO_LENGTH, sizeof NO_LENGTH};

static zk_status workbench_init(void *state, zk_call *call, zk_bytes params) {
    vl_workbench *bench = state;
    vl_party *party = &bench->party;
    zk_bytes ignored;
    bool is_tiny = zk_param_text(params, "tiny", &ignored);
    ZK_TRY(is_tiny ? vl_party_open(party, call, &TINY_RECIPE) : vl_party_init(party, call, params));
    trapdoor_start(&bench->door, &party->ring, party->set.recipe.gadget);
    vl_tpm_key_start(party, &bench->key);
    vl_tpm_key_generate(party, &bench->key, call->rng);
    vl_generate_issuer_key(party, &bench->door, ring_take_short(&party->ring, 2), call->rng);
    return ZK_OK;
}

static zk_status bench_read_elements(const vl_party *party, zk_call *call, size_t index, int64_t **element) {
    ZK_CHECK(call->input[index].len == party->set.element_bytes, "length");
    *element = ring_take_elements(&party->ring, 1);
    return vl_read_elements(party, call, *element, call->input[index]);
}

static zk_status bench_read_short(const vl_party *party, zk_call *call, size_t index, unsigned width, int64_t **x) {
    *x = ring_take_short(&party->ring, 1);
    ZK_TRY(zk_read_all(call, call->input[index], *x, party->ring.d * sizeof **x));
    for (size_t i = 0; i < party->ring.d; i++) {
        int64_t above = (*x)[i] >> (width - 1);
        ZK_CHECK(above == 0 || above == -1, "width");
    }
    return ZK_OK;
}

static zk_status bench_send(zk_call *call, zk_bytes bytes) {
    zk_write(call, "value", bytes.data, bytes.len);
    return zk_send(call, "result");
}

static zk_status bench_send_short(const vl_party *party, zk_call *call, const int64_t *x, size_t count) {
    return bench_send(call, zk_view(x, count * party->ring.d * sizeof *x));
}

/* Gives 128-bit numbers: rho, the credential's squared bound and width, tau^2, and each block's xi, width, beta^2. */
static zk_status bench_constants(void *state, zk_call *call) {
    const vl_set *set = &((const vl_party *)state)->set;
    const uint128 first[] = {set->rho, set->credential_bound, set->credential_width, set->link_bound};
    const vl_block blocks[] = {set->key, set->sig, set->rev, set->tpm, set->host[0], set->host[1], set->host[2]};
    zk_write(call, "value", first, sizeof first);
    for (size_t i = 0; i < ZK_COUNT(blocks); i++) {
        const uint128 numbers[] = {(uint64_t)blocks[i].xi, blocks[i].width, blocks[i].bound};
        zk_write(call, "value", numbers, sizeof numbers);
    }
    return zk_send(call, "result");
}

/* Under the label "kat": the hash of the input, and a uniform element and a noise from fresh streams on it. */
static zk_status bench_expand(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    vl_stream stream;
    int64_t *x = ring_take_elements(&party->ring, 1);
    vl_stream_start(&stream, "kat", call->input, 1);
    zk_write(call, "hash", stream.seed, sizeof stream.seed);
    vl_stream_element(&stream, &party->ring, x);
    zk_write(call, "uniform", vl_encode(party, x, 1).data, party->set.element_bytes);
    vl_stream_start(&stream, "kat", call->input, 1);
    vl_stream_small(&stream, x, party->ring.d, VL_NOISE);
    return bench_send_short(party, call, x, 1);
}

/* Input: a seed. The powers of X in the sparse challenge and in the monomial ones, 16 bits each. */
static zk_status bench_challenges(void *state, zk_call *call) {
    const vl_set *set = &((const vl_party *)state)->set;
    uint8_t seed[VL_DIGEST_BYTES];
    vl_challenge space;
    ZK_TRY(zk_read_all(call, call->input[0], seed, sizeof seed));
    zk_write(call, "sparse", space.powers, vl_sparse_challenge(set, &space, seed).terms * sizeof *space.powers);
    return bench_send(call,
                      zk_view(space.powers, vl_monomial_challenges(set, &space, seed).terms * sizeof *space.powers));
}

static zk_status bench_read_width(const vl_party *party, zk_call *call, size_t index, uint8_t *width) {
    ZK_TRY(zk_read_all(call, call->input[index], width, 1));
    ZK_REQUIRE(*width >= 2 && *width <= party->set.host[2].width, ZK_BAD_ARGUMENT, "no response has that width");
    return ZK_OK;
}

/* Inputs: a width, and a short polynomial. */
static zk_status bench_pack(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    uint8_t width;
    int64_t *x;
    ZK_TRY(bench_read_width(party, call, 0, &width));
    ZK_TRY(bench_read_short(party, call, 1, width, &x));
    return bench_send(call, ring_pack_short(&party->ring, x, 1, width));
}

/* Inputs: a width, a short x and an element a. Gives a x added up as often as the longest row has terms, and then
 * the exact product of x with the trapdoor's first entry, and that entry. */
static zk_status bench_multiply_short(void *state, zk_call *call) {
    const vl_workbench *bench = state;
    const vl_party *party = &bench->party;
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    uint8_t width;
    int64_t *x;
    int64_t *a;
    ZK_TRY(bench_read_width(party, call, 0, &width));
    ZK_TRY(bench_read_short(party, call, 1, width, &x));
    ZK_TRY(bench_read_elements(party, call, 2, &a));
    size_t terms = party->set.k + 5;
    spectrum row[VL_MOST_ROW] = {spectrum_take(ring, party->most_primes)};
    int64_t *copies = ring_take_short(ring, terms);
    int64_t *sum = ring_take_elements(ring, 1);
    int64_t *exact = ring_take_short(ring, 1);
    spectrum_of_element(ring, row[0], a);
    for (size_t j = 0; j < terms; j++) {
        row[j] = row[0];
        ring_add_multiple(copies + j * ring->d, x, ring->d, 1);
    }
    ring_add_dot(ring, sum, 1, row, copies, terms, width - 1U);
    ring_add_ternary_dot(ring, exact, 1, bench->door.R, 1, x, 1, width - 1U);
    zk_write(call, "row", vl_encode(party, sum, 1).data, party->set.element_bytes);
    zk_write(call, "exact", exact, ring->d * sizeof *exact);
    return bench_send_short(party, call, bench->door.R, 1);
}

/* Inputs: two elements. */
static zk_status bench_multiply(void *state, zk_call *call) {
    const vl_party *party = state;
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    spectrum factors[2];
    for (size_t i = 0; i < 2; i++) {
        int64_t *element;
        ZK_TRY(bench_read_elements(party, call, i, &element));
        factors[i] = spectrum_take(ring, ring_primes_for(ring, ring->q_bits, 1));
        spectrum_of_element(ring, factors[i], element);
    }
    int64_t *product = ring_take_elements(ring, 1);
    ring_add_spectra(ring, product, 1, &factors[0], &factors[1], 1);
    return bench_send(call, vl_encode(party, product, 1));
}

static zk_status bench_sigma5(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *x;
    int64_t *image = ring_take_elements(&party->ring, 1);
    ZK_TRY(bench_read_elements(party, call, 0, &x));
    ring_substitute(&party->ring, image, x, party->ring.limbs, VL_SIGMA);
    return bench_send(call, vl_encode(party, image, 1));
}

static zk_status bench_near(void *state, zk_call *call) {
    const vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *x;
    int64_t *y;
    ZK_TRY(bench_read_elements(party, call, 0, &x));
    ZK_TRY(bench_read_elements(party, call, 1, &y));
    zk_write_flag(call, "value", vl_near(party, x, y));
    return zk_send(call, "result");
}

/* Input: sigma and a centre. Gives a polynomial around that centre, and one from the sampler of masks. */
static zk_status bench_gaussians(void *state, zk_call *call) {
    vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    double shape[2];
    ZK_TRY(zk_read_all(call, call->input[0], shape, sizeof shape));
    bool in_range = shape[0] >= 2 && shape[0] <= 0x1p50 && shape[1] >= -0x1p50 && shape[1] <= 0x1p50;
    ZK_REQUIRE(in_range, ZK_BAD_ARGUMENT, "sigma must be from 2 to 2^50, and the centre within 2^50");
    size_t d = party->ring.d;
    int64_t *x = ring_take_short(&party->ring, 2);
    for (size_t i = 0; i < d; i++) x[i] = gaussian_around(&party->coins, shape[0], shape[1]);
    gaussian_fill(&party->coins, x + d, d, shape[0]);
    return bench_send_short(party, call, x, 2);
}

static zk_status bench_gadget(void *state, zk_call *call) {
    vl_party *party = state;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *v;
    int64_t *z = ring_take_short(&party->ring, party->set.k);
    ZK_TRY(bench_read_elements(party, call, 0, &v));
    gadget_sample(&party->ring, &party->set.recipe.gadget, z, v, &party->coins);
    return bench_send_short(party, call, z, party->set.k);
}

/* A preimage of u under the tag 1, however long. The input "spherical" swaps the perturbation for one that ignores the
 * trapdoor, which passes every check and leaks it. */
static zk_status bench_preimage(void *state, zk_call *call) {
    vl_workbench *bench = state;
    vl_party *party = &bench->party;
    const gadget_params *gadget = &party->set.recipe.gadget;
    SCRATCH_FRAME(party->ring.scratch);
    size_t count = party->set.k + 2;
    int64_t *s = ring_take_short(&party->ring, count);
    if (zk_is_text(call->input[0], "spherical")) {
        double sigma = real_sqrt(gadget->gamma * gadget->gamma - gadget->alpha * gadget->alpha);
        gaussian_fill(&party->coins, s, count * party->ring.d, sigma);
    } else {
        trapdoor_perturb(&bench->door, s, &party->coins);
    }
    vl_complete_preimage(party, &bench->door, s, (vl_tag){1, 0}, party->group.u);
    return bench_send_short(party, call, s, count);
}

/* Input: an element. As a corrupt TPM it adds that to its pseudonym and makes the revocation signature, and then as a
 * verifier it checks that. */
static zk_status bench_shifted_pseudonym(void *state, zk_call *call) {
    vl_workbench *bench = state;
    vl_party *party = &bench->party;
    SCRATCH_FRAME(party->ring.scratch);
    int64_t *nym;
    ZK_TRY(bench_read_elements(party, call, 0, &nym));
    vl_derive_pseudonym(party, &bench->key, EMPTY_BASENAME);
    ring_add_multiple(nym, bench->key.nym, party->ring.element_words, 1);
    ring_reduce(&party->ring, nym, 1);
    vl_claim claim = vl_nym_claim(party, &party->set.rev, "revocable", EMPTY_BASENAME, zk_view(NULL, 0), nym);
    bool holds;
    ZK_TRY(vl_verify(party, call, &claim, vl_prove(party, call, &claim, bench->key.nym_secret).data, &holds));
    ZK_CHECK(holds, "revocation-signature");
    return ZK_OK;
}

static void write_product(const vl_party *party, zk_call *call, sparse_poly challenge, const int64_t *element) {
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    int64_t *product = ring_take_elements(ring, 1);
    ring_add_sparse_product(ring, product, 1, challenge, element, ring->limbs);
    ring_reduce(ring, product, 1);
    zk_bytes packed = ring_pack_elements(ring, product, 1);
    zk_write(call, "value", packed.data, packed.len);
}

/* Inputs: an element and a challenge's seed. Gives the element times the challenge of a message's signature, and then
 * times that of each round of a revocation signature. A shifted pseudonym passes where its product is short. */
static zk_status bench_challenge_products(void *state, zk_call *call) {
    const vl_party *party = state;
    const wide_ring *ring = &party->ring;
    SCRATCH_FRAME(ring->scratch);
    int64_t *shift;
    uint8_t seed[VL_DIGEST_BYTES];
    ZK_TRY(bench_read_elements(party, call, 0, &shift));
    ZK_TRY(zk_read_all(call, call->input[1], seed, sizeof seed));
    const vl_block *blocks[] = {&party->set.sig, &party->set.rev};
    for (size_t i = 0; i < ZK_COUNT(blocks); i++) {
        vl_challenge space;
        sparse_poly challenges = vl_challenges_of(party, blocks[i], &space, seed);
        for (size_t round = 0; round < blocks[i]->count / 2; round++) {
            write_product(party, call, vl_challenge_of_round(blocks[i], challenges, round), shift);
        }
    }
    return zk_send(call, "result");
}

static uint32_t host_attempts(vl_party *party) {
    int64_t *masks = ring_take_short(&party->ring, party->set.host_polys);
    const int64_t *shifts = ring_take_short(&party->ring, party->set.host_polys);
    for (uint32_t attempts = 1;; attempts++) {
        vl_draw_masks(party, masks, party->set.host, VL_HOST_BLOCKS);
        if (vl_respond(party, masks, shifts, party->set.host, VL_HOST_BLOCKS)) return attempts;
    }
}

/* Gives two 32-bit counts of attempts: for one signature, which must verify, and for the host's three blocks. */
static zk_status bench_count_attempts(void *state, zk_call *call) {
    vl_workbench *bench = state;
    vl_party *party = &bench->party;
    SCRATCH_FRAME(party->ring.scratch);
    vl_derive_pseudonym(party, &bench->key, EMPTY_BASENAME);
    vl_claim claim = vl_nym_claim(party, &party->set.sig, "message", EMPTY_BASENAME, zk_view(NULL, 0), bench->key.nym);
    uint8_t *proof = scratch_take(&party->scratch, vl_message_bytes(&party->set, VL_SIGNATURE));
    uint32_t attempts[2] = {1, host_attempts(party)};
    bool holds;
    while (!vl_attempt_proof(party, call, &claim, bench->key.nym_secret, proof)) attempts[0]++;
    ZK_TRY(vl_verify(party, call, &claim, proof, &holds));
    ZK_CHECK(holds, "message-signature");
    return bench_send(call, zk_view(attempts, sizeof attempts));
}

static const zk_step_type WORKBENCH_STEPS[] = {
    {"constants", "Workbench", 0, 0, bench_constants},
    {"expand", "Workbench", 1, 1, bench_expand},
    {"challenges", "Workbench", 1, 1, bench_challenges},
    {"pack", "Workbench", 2, 2, bench_pack},
    {"multiplyShort", "Workbench", 3, 3, bench_multiply_short},
    {"multiply", "Workbench", 2, 2, bench_multiply},
    {"sigma5", "Workbench", 1, 1, bench_sigma5},
    {"near", "Workbench", 2, 2, bench_near},
    {"gaussians", "Workbench", 1, 1, bench_gaussians},
    {"gadget", "Workbench", 1, 1, bench_gadget},
    {"preimage", "Workbench", 1, 1, bench_preimage},
    {"countAttempts", "Workbench", 0, 0, bench_count_attempts},
    {"shiftedPseudonym", "Workbench", 1, 1, bench_shifted_pseudonym},
    {"challengeProducts", "Workbench", 2, 2, bench_challenge_products},
};

const zk_role_type VL_WORKBENCH = {ZK_ROLE("workbench", vl_workbench, WORKBENCH_STEPS), .init = workbench_init,
                                   .release = vl_party_release};
