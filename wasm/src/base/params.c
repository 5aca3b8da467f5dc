#include "base/params.h"

/* Removes and returns everything before the first `separator`. */
static zk_bytes take_until(zk_bytes *text, char separator) {
    zk_bytes head = zk_view(text->data, 0);
    while (head.len < text->len && head.data[head.len] != (uint8_t)separator) head.len++;
    zk_skip(text, zk_min(head.len + 1, text->len));
    return head;
}

bool zk_param_text(zk_bytes params, const char *name, zk_bytes *value) {
    while (params.len > 0) {
        *value = take_until(&params, ' ');
        if (zk_is_text(take_until(value, '='), name)) return true;
    }
    return false;
}

bool zk_param_number(zk_bytes params, const char *name, uint16_t min, uint16_t max, uint16_t *value) {
    zk_bytes digits;
    if (!zk_param_text(params, name, &digits) || digits.len == 0) return false;
    uint32_t number = 0;
    for (size_t i = 0; i < digits.len; i++) {
        if (digits.data[i] < '0' || digits.data[i] > '9') return false;
        number = number * 10 + (uint32_t)(digits.data[i] - '0');
        if (number > max) return false;
    }
    *value = (uint16_t)number;
    return number >= min;
}

bool zk_param_is_set(zk_bytes params, const char *name) {
    zk_bytes value;
    return zk_param_text(params, name, &value) && zk_is_text(value, "1");
}
