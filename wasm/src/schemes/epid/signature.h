/* A signature is a basic one, which proves that the signer has a credential, and then a proof for each entry of the
 * list of revoked signatures that the signer did not make it. */
#pragma once

#include "schemes/epid/files.h"

/* The responses of a basic signature, in their order. */
enum { EPID_X, EPID_F, EPID_A, EPID_B, EPID_RESPONSES };

typedef struct {
    g1_point B;
    g1_point K;
    g1_point T;
    epid_challenge challenge;
    scalar s[EPID_RESPONSES];
} epid_basic;

typedef struct {
    epid_form form;
    epid_basic basic;
    epid_list proofs;
} epid_signature;

/* What precedes the message in the hash c of a basic signature. R2 is the pairing of `paired`. */
void epid_basic_text(epid_text *text, const epid_group *group, epid_form form, const epid_basic *basic,
                     const g1_point *R1, const g1_point paired[2]);

/* The same of a proof against the entry (B', K'). `own` is T' and the two commitments. */
void epid_entry_text(epid_text *text, const epid_basic *basic, const g1_point entry[2], const g1_point own[3]);

/* Tells the form by which count fits the length. */
epid_form epid_form_of(zk_bytes signature);

/* Sends a signature of the module's form. */
ZK_MUST_USE zk_status epid_send_signature(zk_call *call, zk_bytes encoded, const char *name);

/* Decodes a signature whose form is set, and checks its basic part. */
ZK_MUST_USE zk_status epid_check_basic(zk_call *call, const epid_group *group, zk_bytes encoded,
                                       const epid_message *message, const zk_bytes *basename,
                                       epid_signature *signature);

ZK_MUST_USE zk_status epid_check_against_list(zk_call *call, const epid_group *group, const epid_signature *signature,
                                              const epid_message *message, const epid_list *list);
