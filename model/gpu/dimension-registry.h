/* The standard dimensions, and the display labels of dimensions and their values. */
#pragma once

#include "model/data/standard-names.h"
#include "model/data/value.h"

#define WG_MAX_TEMPLATE_ARGUMENTS 24

typedef struct
{
  const char *name;
  const char *label;              /* untranslated, with the context "dimension" */
  gboolean is_partition;          /* records with different values are never aggregated */
  gboolean is_campaign_partition; /* partitions the tables with outcomes; other partitions apply to all other
                                     tables */
  gboolean is_kernel_name;        /* its values name kernels, so kernel aliases apply to them */
  gboolean is_unreserved;         /* a column of an input file, or a formula, may also have this name */
} WgDimensionInfo;

/* Terminated by an entry whose name is NULL. Readers may add other dimensions, and "arg1", "arg2"… are also
 * valid. */
extern const WgDimensionInfo wg_standard_dimensions[];

/* The dimensions that have is_kernel_name. */
#define WG_KERNEL_NAME_DIMENSIONS WG_NAMES (WG_DIMENSION_KERNEL, WG_DIMENSION_FAMILY, WG_DIMENSION_TEMPLATE)

/* Returns an entry with all fields 0 if @name is NULL or not in wg_standard_dimensions. */
const WgDimensionInfo *wg_dimension_get_info (const char *name);
/* Returns TRUE if @name is reserved for a standard dimension. */
gboolean wg_is_standard_dimension (const char *name);

/* Returns "arg1" for @index 0. */
const char *wg_get_argument_dimension_name (guint index);

/* Returns the translated label of the dimension @name, in lower case where the language allows it: "data
 * type". */
const char *wg_dimension_get_label (const char *name);
/* Returns the label of @value in @dimension. Built-in values are translated. */
const char *wg_value_get_label (const char *dimension, WgValue value);
