/* Parses a kernel name in the notation of any supported tool. */
#pragma once

#include "model/data/value.h"
#include "model/gpu/dimension-registry.h"

typedef struct
{
  WgValue name;          /* "scale<float, 4>" */
  WgValue identity;      /* equal for one instantiation in every tool's notation */
  WgValue template_name; /* "scale" */
  WgValue variant;       /* "<float, 4>" */
  WgValue parameters;    /* "(float*)" */
  WgValue arguments[WG_MAX_TEMPLATE_ARGUMENTS];
  guint n_arguments;
  gboolean is_copy; /* a memory copy or fill operation, not a user kernel */
} WgKernelName;

/* Never fails: if @symbol cannot be parsed, the entire name is the template name. */
void wg_kernel_name_parse (const char *symbol, WgKernelName *name);

/* Returns TRUE if @symbol names a memory copy or a memset. */
gboolean wg_symbol_is_copy (const char *symbol);
