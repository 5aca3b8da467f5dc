/* The types and functions that G1 and G2 share. The including header defines GROUP(name), which adds
 * the group's prefix, and FIELD, the type of a coordinate. `out` may be an operand. */

/* An affine point. */
typedef struct {
    FIELD x;
    FIELD y;
    bool is_identity;
} GROUP(point);

/* Jacobian coordinates: (x / z^2, y / z^3). They save the inversion in each addition. */
typedef struct {
    FIELD x;
    FIELD y;
    FIELD z;
    bool is_identity;
} GROUP(jacobian);

typedef struct {
    const scalar *k;
    const GROUP(point) *point;
} GROUP(term);

extern const GROUP(point) GROUP(generator);

void GROUP(negate)(GROUP(point) *out, const GROUP(point) *a);
void GROUP(lift)(GROUP(jacobian) *out, const GROUP(point) *a);
void GROUP(double)(GROUP(jacobian) *out, const GROUP(jacobian) *a);

/* sum += a, for any two points. */
void GROUP(add)(GROUP(jacobian) *sum, const GROUP(point) *a);

/* Makes `count` points affine with one inversion. */
void GROUP(normalize)(GROUP(point) *out, const GROUP(jacobian) *points, size_t count);

bool GROUP(equal)(const GROUP(jacobian) *a, const GROUP(point) *b);

/* x^3 + a x + b, which y^2 must equal. */
void GROUP(curve_side)(FIELD *out, const FIELD *x);

/* The sum of at most GROUP_MAX_TERMS multiples. A point must be in the group, unless its scalar has at
 * most CURVE_HALF_BITS bits. */
void GROUP(sum_vartime)(GROUP(jacobian) *out, const GROUP(term) *terms, size_t count);

/* The same for secret scalars or points, which must be in the group. */
void GROUP(sum)(GROUP(jacobian) *out, const GROUP(term) *terms, size_t count);

/* [k] a. */
void GROUP(mul)(GROUP(point) *out, const scalar *k, const GROUP(point) *a);
void GROUP(mul_vartime)(GROUP(point) *out, const scalar *k, const GROUP(point) *a);

/* [s] base - [c] key, the commitment that a Schnorr proof (c, s) implies. */
void GROUP(recommit_vartime)(GROUP(point) *out, const scalar *s, const GROUP(point) *base, const scalar *c,
                             const GROUP(point) *key);
