/* Compiles a function once per SIMD width and selects a variant at run time. target_clones does the same but
 * requires ifuncs, which Windows and macOS do not support. */
#pragma once

#include <glib.h>

/* Defines name_simd(), which dispatches to a variant of the always-inlined function name(). */
#ifdef __x86_64__
#define WG_DEFINE_SIMD_VARIANTS(name, parameters, arguments)                                                 \
  __attribute__ ((                                                                                           \
      target ("avx512f,avx512bw,avx512dq,avx512vl,bmi2"))) static void name##_with_avx512 parameters         \
  {                                                                                                          \
    name arguments;                                                                                          \
  }                                                                                                          \
  __attribute__ ((target ("avx2,bmi2"))) static void name##_with_avx2 parameters { name arguments; }         \
  static void name##_simd parameters                                                                         \
  {                                                                                                          \
    if (wg_get_simd_bits () == 512)                                                                          \
      name##_with_avx512 arguments;                                                                          \
    else if (wg_get_simd_bits () == 256)                                                                     \
      name##_with_avx2 arguments;                                                                            \
    else                                                                                                     \
      name arguments;                                                                                        \
  }
#else
#define WG_DEFINE_SIMD_VARIANTS(name, parameters, arguments)                                                 \
  static void name##_simd parameters { name arguments; }
#endif

/* Maximum SIMD width in bits. Tests reduce it to verify that all implementations return equal results. */
extern guint wg_max_simd_bits;

static inline guint
wg_get_simd_bits (void)
{
#ifdef __x86_64__
  /* Every processor with VBMI2 supports the older AVX-512 extensions and does not reduce its clock rate for
   * them. */
  if (wg_max_simd_bits >= 512 && __builtin_cpu_supports ("avx512vbmi2"))
    return 512;
  if (wg_max_simd_bits >= 256 && __builtin_cpu_supports ("avx2") && __builtin_cpu_supports ("bmi2"))
    return 256;
#endif
  return 128;
}
