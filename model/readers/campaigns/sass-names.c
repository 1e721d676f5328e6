#include "model/readers/campaigns/sass-names.h"

#include "model/io/directory.h"
#include "model/parse/text/row.h"

/* SASSIFI does not have this outcome, so its codes from this value on are lower by one. */
#define XID_43_CODE 15

/* The text matches the summary tables of the tools, so that both file types are aggregated together. */
static const char *const outcomes[] = {
  "Masked: Error was never read",
  "Masked: Write before read",
  "Masked: other reasons",
  "DUE: Timeout",
  "DUE: Non Zero Exit Status",
  "Pot DUE: Masked but Kernel Error",
  "Pot DUE: SDC but Kernel Error",
  "Pot DUE: Different Error Message",
  "Pot DUE: Error Message in Standard Output",
  "Pot DUE: Stderr is different",
  "Pot DUE:Stderr is different, but dmesg recorded",
  "Pot DUE: Standard output is different, but dmesg recorded",
  "Pot DUE: Output file is different, but dmesg recorded",
  "Pot DUE: App specific check failed, but dmesg recorded",
  "Pot DUE: Xid 43 recorded in dmesg",
  "SDC: Standard output is different",
  "SDC: Output file is different",
  "SDC: App specific check failed",
  "Uncategorized",
};

static const char *const models[] = { "FLIP_SINGLE_BIT",   "FLIP_TWO_BITS",        "RANDOM_VALUE",
                                      "ZERO_VALUE",        "WARP_FLIP_SINGLE_BIT", "WARP_FLIP_TWO_BITS",
                                      "WARP_RANDOM_VALUE", "WARP_ZERO_VALUE",      NULL };
static const char *const nvbitfi_groups[] = { "fp64",   "fp32", "ld", "pr", "nodest",
                                              "others", "gppr", "gp", NULL };
static const char *const sassifi_groups[] = { "GPR",          "CC",           "PR",
                                              "STORE_OP",     "IADD_IMUL_OP", "FADD_FMUL_OP",
                                              "DADD_DMUL_OP", "MAD_OP",       "FFMA_OP",
                                              "DFMA_OP",      "SETP_OP",      "LDS_OP",
                                              "LD_OP",        "MISC_OP",      NULL };
/* The groups of the nusassifi fork, whose file names do not contain "mode". */
static const char *const fork_groups[] = { "IADD_IMUL", "FADD_FMUL", "MAD",      "FMA", "SETP",
                                           "LDS",       "LD",        "MISC_OP",  "GPR", "CC",
                                           "PR",        "STORE_VAL", "DEST_REG", NULL };

WgValue
wg_sass_get_outcome_name (WgSassTool tool, WgValue code)
{
  gint64 number = wg_value_to_integer (code);

  number += tool == WG_SASS_TOOL_SASSIFI && number >= XID_43_CODE;
  return number >= 1 && number <= (gint64) G_N_ELEMENTS (outcomes) ? wg_value_from_text (outcomes[number - 1])
                                                                   : code;
}

gboolean
wg_sass_is_unread_fault (WgValue outcome)
{
  return outcome == wg_value_from_text (outcomes[0]) || outcome == wg_value_from_text (outcomes[1]);
}

gboolean
wg_is_fault_model (WgSpan name)
{
  return wg_header_matches (name, models);
}

/* Returns the number after @label in a @file_name such as "results-igid7.bfm0.1000.txt", or
 * WG_SASS_NO_NUMBER. */
static guint
parse_labeled_number (const char *file_name, const char *label)
{
  const char *match = g_strrstr (file_name, label);

  return match != NULL && g_ascii_isdigit (match[strlen (label)])
             ? (guint) g_ascii_strtoull (match + strlen (label), NULL, 10)
             : WG_SASS_NO_NUMBER;
}

static WgValue
lookup_name (const char *const *names, guint number)
{
  return number == WG_SASS_NO_NUMBER              ? WG_VALUE_MISSING
         : number < g_strv_length ((GStrv) names) ? wg_value_from_text (names[number])
                                                  : wg_value_from_integer (number);
}

guint
wg_sass_parse_model_number (const char *file_name)
{
  return parse_labeled_number (file_name, "bfm");
}

WgValue
wg_sass_get_model_name (guint model)
{
  return lookup_name (models, model);
}

WgValue
wg_sass_add_mode_to_group (WgValue group, const char *file_name)
{
  g_autofree char *address_group = g_strconcat (wg_value_to_text (group), " address", NULL);

  return strstr (file_name, "inst_address") != NULL ? wg_value_from_text (address_group) : group;
}

WgValue
wg_sass_get_group_name (WgSassTool tool, const char *file_name)
{
  const char *const *groups = tool == WG_SASS_TOOL_NVBITFI          ? nvbitfi_groups
                              : strstr (file_name, "-mode") != NULL ? sassifi_groups
                                                                    : fork_groups;
  WgValue group = strstr (file_name, "igidrf") != NULL
                      ? wg_value_from_text ("rf")
                      : lookup_name (groups, parse_labeled_number (file_name, "igid"));

  return wg_sass_add_mode_to_group (group, file_name);
}

/* The tools write to logs/APP/. Any other directory name does not identify the application. */
WgValue
wg_sass_get_app_name (GFile *location)
{
  g_autoptr (GFile) directory = g_file_get_parent (location);
  g_autoptr (GFile) parent_directory = directory != NULL ? g_file_get_parent (directory) : NULL;
  g_autofree char *parent_name = parent_directory != NULL ? wg_location_get_name (parent_directory) : NULL;
  g_autofree char *name = g_strcmp0 (parent_name, "logs") == 0 ? wg_location_get_name (directory) : NULL;

  return wg_value_from_text (name);
}
