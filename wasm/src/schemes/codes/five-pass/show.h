/* Including this defines the family_show functions for CVE. */
#pragma once

#include "schemes/codes/five-pass/cve.h"

void cve_show(const code_party *party, const char *name, const gf_vector *elements, size_t len);
