/* Lets JavaScript speak to valgrind's memcheck, which runs the Node that loads this. */
#include <node_api.h>
#include <valgrind/memcheck.h>

/* mark(bytes, isSecret) makes the bytes of a Uint8Array undefined, or defined again. */
static napi_value mark(napi_env env, napi_callback_info info) {
    napi_value given[2];
    size_t count = 2;
    size_t len;
    void *data;
    bool is_secret;
    napi_get_cb_info(env, info, &count, given, NULL, NULL);
    napi_get_typedarray_info(env, given[0], NULL, &len, &data, NULL, NULL);
    napi_get_value_bool(env, given[1], &is_secret);
    if (is_secret) {
        VALGRIND_MAKE_MEM_UNDEFINED(data, len);
    } else {
        VALGRIND_MAKE_MEM_DEFINED(data, len);
    }
    return NULL;
}

static napi_value count_errors(napi_env env, napi_callback_info info) {
    napi_value count;
    napi_create_uint32(env, VALGRIND_COUNT_ERRORS, &count);
    return count;
}

NAPI_MODULE_INIT() {
    const napi_property_descriptor functions[] = {{.utf8name = "mark", .method = mark},
                                                  {.utf8name = "countErrors", .method = count_errors}};
    napi_define_properties(env, exports, 2, functions);
    return exports;
}
