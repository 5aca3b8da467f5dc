;; Each export runs the instructions of one kind, in a way that depends on its argument.
(module
  (type $unary (func (param i32) (result i32)))
  (import "env" "notify" (func $notify (param i32)))
  (memory (export "memory") 1 4)
  (table $table 8 12 funcref)
  (global $total (mut i64) (i64.const 0))
  (data $text "0123456789")
  (elem (i32.const 0) $fib $down)
  (elem $spare func $fib $down $fib)

  (func $fib (export "fib") (type $unary)
    (if (result i32) (i32.lt_u (local.get 0) (i32.const 2))
      (then (local.get 0))
      (else (i32.add (call $fib (i32.sub (local.get 0) (i32.const 1))) (call $fib (i32.sub (local.get 0) (i32.const 2)))))))

  (func $down (export "down") (type $unary)
    (if (i32.eqz (local.get 0)) (then (return (i32.const 0))))
    (if (i32.and (local.get 0) (i32.const 1)) (then (return_call $down (i32.sub (local.get 0) (i32.const 1)))))
    (return_call_indirect (type $unary) (i32.sub (local.get 0) (i32.const 1)) (i32.const 1)))

  (func (export "branches") (param $left i32) (local f32 f64 i64)
    (loop $again
      (block $c (block $b (block $a (br_table $a $b $c (i32.rem_u (local.get $left) (i32.const 4))) (drop (i32.const 11)) unreachable)
        (local.set 1 (f32.const 0x1.16p+4)) nop (call $notify (i32.const 11)) (br $c))
        (local.set 2 (f64.const 0x1.0b0b0b0b0b0bp+0))
        (global.set $total (i64.add (global.get $total) (i64.const 0x7b0b0b0b0b0b0b0b))))
      (i32.const 1) (i32.const 2)
      (block (param i32 i32) (result i32) (select (result i32) (local.get $left)))
      (drop (call_indirect (type $unary) (i32.const 0)))
      (drop (i32.extend8_s (i32.trunc_sat_f64_s (local.get 2))))
      (br_if $again (local.tee $left (i32.sub (local.get $left) (i32.const 1))))))

  (func (export "bulk") (param i32)
    (memory.fill (i32.const 0) (i32.const 7) (local.get 0))
    (memory.copy (i32.const 9) (i32.const 0) (local.get 0))
    (memory.copy (i32.const 9) (i32.const 0) (i32.const 16))
    (memory.init $text (i32.const 0) (i32.const 0) (i32.rem_u (local.get 0) (i32.const 11)))
    (i32.store offset=11 (i32.const 0) (memory.size)))

  (func (export "tables") (param i32)
    (table.fill $table (i32.const 4) (ref.func $fib) (local.get 0))
    (table.copy (i32.const 4) (i32.const 0) (local.get 0))
    (table.init $spare (i32.const 4) (i32.const 0) (local.get 0))
    (table.set (i32.const 7) (table.get (i32.const 0)))
    (drop (table.grow (ref.null func) (local.get 0)))
    (drop (i32.add (table.size) (ref.is_null (ref.null func)))))

  (func (export "grow") (param i32) (drop (memory.grow (local.get 0))))

  (func (export "discard") (data.drop $text) (elem.drop $spare))

  (func (export "vectors") (param i32) (local v128)
    (local.set 1 (i8x16.shuffle 11 11 11 11 0 1 2 3 4 5 12 13 14 15 16 17 (v128.const i64x2 0x0b0b0b0b 0x0b0b) (v128.load offset=11 (local.get 0))))
    (local.set 1 (v128.load8_lane offset=11 11 (local.get 0) (i8x16.replace_lane 11 (local.get 1) (i32.const 3))))
    (v128.store16_lane 5 (local.get 0) (i32x4.dot_i16x8_s (local.get 1) (v128.load64_zero (local.get 0))))
    (v128.store (local.get 0) (f64x2.convert_low_i32x4_u (i32x4.splat (i8x16.extract_lane_u 11 (local.get 1)))))))
