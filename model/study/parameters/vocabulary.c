#include "model/study/parameters/vocabulary.h"

static const char *const config_names[] = {
  "base",    "baseline", "plain",     "default", "orig",        "original",  "naive",
  "vanilla", "ref",      "reference", "before",  "unprotected", "protected", "hardened",
  "dmr",     "tmr",      "dwc",       "abft",    "ecc",         "optimized", NULL,
};

/* From Rodinia, Parboil, PolyBench, the CUDA samples and common neural networks. */
static const char *const benchmark_names[] = {
  "2mm",           "3mm",       "alexnet",      "atax",      "b+tree",  "backprop", "bert",
  "bfs",           "bicg",      "blackscholes", "cfd",       "cutcp",   "dwt2d",    "fft",
  "gaussian",      "gemm",      "gesummv",      "heartwall", "histo",   "hotspot",  "kmeans",
  "lavamd",        "lbm",       "lenet",        "leukocyte", "lud",     "matmul",   "matrixmul",
  "mergesort",     "mri-q",     "mvt",          "mxm",       "myocyte", "nw",       "particlefilter",
  "pathfinder",    "quicksort", "resnet18",     "resnet50",  "sgemm",   "spmv",     "srad",
  "streamcluster", "syrk",      "tpacf",        "vectoradd", "vgg16",   "yolov3",   NULL,
};

static gboolean
contains_name (const char *const *names, const char *text)
{
  while (*names != NULL && g_ascii_strcasecmp (*names, text) != 0)
    names++;
  return *names != NULL;
}

gboolean
wg_is_config_name (const char *text)
{
  return contains_name (config_names, text);
}

gboolean
wg_has_config_word (const char *text)
{
  g_auto (GStrv) words = g_strsplit_set (text, "-_, ", -1);

  for (char **word = words; *word != NULL; word++)
    if (wg_is_config_name (*word))
      return TRUE;
  return FALSE;
}

gboolean
wg_is_benchmark_name (const char *text)
{
  return contains_name (benchmark_names, text);
}
