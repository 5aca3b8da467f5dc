;; Each export loads a secret and uses it in one way. Only "masked" and "public_division" are constant time.
(module
  (import "env" "zk_classify" (func $classify (param i32 i32)))
  (memory (export "memory") 1)
  (data (i32.const 0) "\05\00\00\00")
  (func $secret (result i32) (call $classify (i32.const 0) (i32.const 4)) (i32.load (i32.const 0)))
  (func (export "branch") (if (i32.and (call $secret) (i32.const 1)) (then (i32.store (i32.const 64) (i32.const 1)))))
  (func (export "index") (i32.store (i32.const 64) (i32.load8_u (i32.and (call $secret) (i32.const 255)))))
  (func (export "vector_select")
    (v128.store (i32.const 64) (select (v128.load (i32.const 16)) (v128.load (i32.const 32)) (call $secret))))
  (func (export "division") (i32.store (i32.const 64) (i32.div_u (call $secret) (i32.const 3329))))
  (func (export "masked") (i32.store (i32.const 64) (i32.and (i32.sub (i32.const 0) (call $secret)) (i32.const 77))))
  (func (export "public_division") (i32.store (i32.const 64) (i32.div_u (i32.load (i32.const 16)) (i32.const 3329)))))
