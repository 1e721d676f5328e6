/* Tests the kernel name formats of each profiler, and the default aggregations of their metrics. */
#include "model/gpu/kernel-name.h"
#include "tests/support/support.h"

static void
test_symbol_variants_have_same_identity (void)
{
  const char *const *const instantiations[] = {
    WG_NAMES ("_Z5scaleIfLi4ELb1EEvPT_", "void scale<float, int=4, bool=1>(float*)",
              "void scale<float, (int)4, (bool)1>(T1 *)", "void scale<float, 4, 1>(float *)",
              "void scale<float, 4u, true>(float*) [clone .kd]"),
    WG_NAMES ("void a::(anonymous namespace)::k<f()::{lambda(int)#2}>(int)",
              "void a::<unnamed>::k<f()::[lambda(int) (instance 2)]>(int)",
              "void a::_GLOBAL__N__9_tmpxft_01_k_cu::k<f()::{lambda(int)#2}>(int)"),
    WG_NAMES ("n::k<2>(int)", "std::enable_if<!T1, void>::type n::k<(int)2>(T2)"),
    WG_NAMES ("fill(int*, int)", "fill(int*, i", "fill(int *, std::pair<int, …", "fill.kd",
              "__nv_static_20__9_tmpxft_01_k_cpp1_ii__Z4fillPii"),
  };

  for (gsize i = 0; i < G_N_ELEMENTS (instantiations); i++)
    for (const char *const *symbol = instantiations[i] + 1; *symbol != NULL; symbol++)
      {
        WgKernelName first, other;

        wg_kernel_name_parse (instantiations[i][0], &first);
        wg_kernel_name_parse (*symbol, &other);
        g_assert_cmpstr (wg_value_to_text (other.identity), ==, wg_value_to_text (first.identity));
        g_assert_cmpstr (wg_value_to_text (other.template_name), ==, wg_value_to_text (first.template_name));
      }
}

static gboolean
is_copy (const char *symbol)
{
  WgKernelName name;

  wg_kernel_name_parse (symbol, &name);
  return name.is_copy;
}

static void
test_strips_return_type_with_comparison (void)
{
  WgKernelName name;

  wg_kernel_name_parse ("std::enable_if<(((8)>(0)))&&traits<half>::exists, void>::type norm<half, 8>(half*)",
                        &name);
  g_assert_cmpstr (wg_value_to_text (name.template_name), ==, "norm");
}

static void
test_detects_memory_copies (void)
{
  g_assert_true (is_copy ("[CUDA memset]"));
  g_assert_true (is_copy ("memcpyDtoHasync"));
  g_assert_false (is_copy ("__amd_rocclr_copyBuffer.kd"));
  g_assert_true (is_copy ("MEMORY_COPY_HOST_TO_DEVICE"));
  g_assert_false (is_copy ("memcpy_kernel(int*)"));
  g_assert_false (is_copy ("copy"));
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/names/symbol-variants-have-same-identity", test_symbol_variants_have_same_identity);
  g_test_add_func ("/names/detects-memory-copies", test_detects_memory_copies);
  g_test_add_func ("/names/strips-return-type-with-comparison", test_strips_return_type_with_comparison);
  return g_test_run ();
}
