#include "model/readers/chrome-trace/python-frame.h"

#include "model/base/path-redaction.h"

/* PyTorch removes the installation directory from a path, so that the first component is the package. */
static const char *const library_patterns[] = {
  "<*",
  "*site-packages/*",
  "*dist-packages/*",
  "*/lib/python*",
  "*torchinductor_*",
  "*.triton/*",
  /* Frameworks */
  "torch/*",
  "torchvision/*",
  "torchaudio/*",
  "torchmetrics/*",
  "functorch/*",
  "triton/*",
  "numpy/*",
  "einops/*",
  "transformers/*",
  "diffusers/*",
  "accelerate/*",
  "peft/*",
  "timm/*",
  "deepspeed/*",
  "apex/*",
  "flash_attn/*",
  "flashinfer/*",
  "xformers/*",
  "bitsandbytes/*",
  "transformer_engine/*",
  "lightning/*",
  "pytorch_lightning/*",
  "lightning_fabric/*",
  "tqdm/*",
  "IPython/*",
  "ipykernel/*",
  "typing_extensions.py",
  /* The modules of the standard library that call the user's functions */
  "asyncio/*",
  "concurrent/*",
  "importlib/*",
  "multiprocessing/*",
  "unittest/*",
  "contextlib.py",
  "copy.py",
  "functools.py",
  "runpy.py",
  "threading.py",
  "timeit.py",
  NULL,
};

static gboolean
is_library_path (WgSpan path)
{
  g_autofree char *text = g_strdelimit (wg_span_copy (path), "\\", '/');

  return wg_text_matches_any_glob (text, library_patterns);
}

static guint32
add_new_name (WgTrace *trace, WgSpan name)
{
  const char *line_end = wg_span_find (name, "): "), *line_start = line_end;
  WgSpan path, short_name;
  guint64 line;

  while (line_start != NULL && line_start > name.text && line_start[-1] != '(')
    line_start--;
  if (line_start == NULL || line_start == name.text
      || !wg_unsigned_parse (wg_span_from_range (line_start, line_end), 10, &line) || line > G_MAXINT)
    return wg_trace_add_name (trace, name);
  path = wg_span_from_range (name.text, line_start - 1);
  short_name = wg_span_from_range (wg_path_get_basename (path).text, wg_span_get_end (name));
  return is_library_path (path) || line == 0 ? wg_trace_add_name (trace, short_name)
                                             : wg_trace_add_function_name (trace, short_name, path, line);
}

guint32
wg_trace_add_python_name (WgTrace *trace, WgSpanIndex *cache, WgSpan name)
{
  const WgSpanSlot *slot;
  WgSpan remaining = wg_span_skip (name, 1);
  guint32 index;

  /* "<built-in method add of Tensor object at 0x7f00>" would be a new name for every object. */
  if (wg_span_starts_with (name, "<built-in ") && !wg_span_cut (&remaining, " at 0x", &name))
    name = (WgSpan){ remaining.text, remaining.length - wg_span_ends_with (remaining, ">") };
  slot = wg_span_index_find (cache, name);
  if (slot != NULL)
    return slot->value;
  index = add_new_name (trace, name);
  if (index != 0)
    wg_span_index_insert (cache, name, index);
  return index;
}
