#pragma once

#include "base/call.h"

/* The step "reportPseudonyms". It is the step "pseudonyms" for quotes and certifications, which have another J. */
zk_status ecdaa_report_pseudonyms(void *state, zk_call *call);
