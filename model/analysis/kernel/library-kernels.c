#include "model/analysis/kernel/library-kernels.h"

/* Nsight Compute removes leading namespaces, so some libraries are also recognized by function names. */
static const char pattern[] =
    /* The namespace of the function. */
    "^(?:at|at_cuda_detail|c10|caffe2|torch|pytorch_flash|fmha_cutlassF|cub|thrust|cutlass\\w*|cublas\\w*"
    "|cudnn\\w*|cusparse\\w*|cusolver\\w*|cufft\\w*|curand\\w*|nccl\\w*|xmma\\w*|tensorflow|Eigen|rocprim|hipcub"
    "|rocblas|ck|cask\\w*|fbgemm\\w*|tensorrt_llm|flashinfer|aiter|nvshmem\\w*|internal::gemvx|CUB_\\d\\w*|THRUST_\\d\\w*)::"
    /* Arguments that occur only in the library's own instantiations. */
    "|\\b(?:at::)?native::|\\bcublas(?:Lt|Gemv|Dot)|\\bcutlass_\\d+_|\\bcutlass3x_|\\bcutlass::gemm::kernel::"
    /* cuBLAS, cuDNN and their AMD counterparts. */
    "|^(?:fermi|kepler|maxwell|pascal|volta|turing|ampere|ada|hopper|blackwell)_\\w*(?:gemm|cudnn|gemv)"
    "|^sm\\d+_xmma|^nvjet_|^cudnn|^cublas|^cutlass_|^Cijk_|^MIOpen|^miopen|^rocblas_|^__amd_rocclr_"
    "|^[sdch]gemm_(?:sm\\d+|\\d+x\\d+x\\d+_[NT]{2}|largek_lds)|^gemv2[NT]_kernel|^gemvNSP_kernel|^gemmk1_kernel"
    "|^gemmSN_|^splitKreduce_kernel|^implicit_convolve|^nchwToNhwcKernel|^nhwcToNchwKernel"
    "|^[wd]grad(?:2d)?_(?:alg\\d|engine|c1_k1)|^fft2d_[rc]2[rc]_|^winograd(?:Forward|Wgrad)|^bn_(?:fw|bw)_\\w*1C11"
    "|^(?:explicit|precomputed)_convolve|^igemm_(?:fwd|bwd|wrw)_gtc|^SubTensorOpWith|^fmhaSm\\d"
    /* NCCL, cuFFT and CUB. */
    "|^[nr]ccl[A-Z]|^(?:regular|vector|composite_2way)_fft"
    "|^Device(?:Reduce|Scan|RadixSort|SegmentedRadixSort|Select|MergeSort)\\w*Kernel<"
    /* PyTorch and its compiler. */
    "|^(?:[^<]*::)?(?:vectorized_elementwise_kernel<|unrolled_elementwise_kernel<|CatArrayBatchedCopy"
    "|distribution_elementwise_grid_stride_kernel<|multi_tensor_apply_kernel<|cunn_|softmax_warp_(?:for|back)ward<)"
    "|^(?:elementwise|reduce)_kernel<.*\\b(?:gpu_kernel_impl|ReduceOp<)|^triton_(?:poi|red|per|tem)_";

gboolean
wg_kernel_is_from_library (WgValue kernel)
{
  static GRegex *regex;

  if (g_once_init_enter (&regex))
    g_once_init_leave (&regex, g_regex_new (pattern, G_REGEX_RAW, 0, NULL));
  return g_regex_match (regex, wg_value_to_text (kernel), 0, NULL);
}
