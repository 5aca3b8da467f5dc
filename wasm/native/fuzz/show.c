/* The import zk_show for the sanitized programs. */
#include "base/call.h"

/* Reads the value, so that the sanitizers check its bounds. */
void zk_show(const char *name, zk_value_type type, const void *data, size_t count) {
    size_t width = type >= ZK_AS_U32 ? 4 : type >= ZK_AS_U16 ? 2 : 1;
    volatile bool all_zero = zk_is_zero(data, type == ZK_AS_BITS ? (count + 7) / 8 : count * width);
    (void)all_zero;
}
