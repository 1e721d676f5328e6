#include <math.h>

#include "tests/charts/types/outcomes/outcomes-support.h"
#include "tests/model/analysis/input-fragments.h"

/* The "add" row is Newcombe's example of 81 in 263, whose published Wilson interval is 25.53% to 36.62%. */
static const char counts_csv[] = "kernel,opcode,Masked,SDC,DUE,Others\n"
                                 "k,ld,0,40,0,0\n"
                                 "k,add,182,81,0,7\n"
                                 "k,mul,1,1,2,0\n";

static const char bit_flips_csv[] =
    "opcode,type,width,bit,outcome\n"
    "add,f,32,31,SDC\nadd,f,32,30,SDC_UNACCEPTABLE\nld,f,32,23,SDC\nld,f,32,22,Masked\nld,f,32,0,Masked\nadd,f,32,0,SDC\n"
    "add,s,64,63,DUE\nadd,s,64,0,DUE\n"
    "setp,pred,1,0,SDC\nsetp,pred,1,0,SDC\nsetp,pred,1,0,SDC\nsetp,pred,1,0,SDC\nsetp,pred,1,0,SDC\nsetp,pred,1,0,SDC\nsetp,pred,1,0,SDC\n"
    "mov,u,32,,Masked\n";

static WgColor
get_wedge_color (WgChart *chart, const WgScene *scene, const char *name)
{
  const WgWedge *slice = &find_region_by_name (chart, scene, name)->wedge;

  for (guint i = 0; i < scene->shapes->len; i++)
    {
      const WgShape *shape = wg_scene_get_shape (scene, i);

      if (shape->kind == WG_SHAPE_WEDGE && shape->wedge.center.x == slice->center.x
          && shape->wedge.center.y == slice->center.y && shape->wedge.from == slice->from)
        return shape->fill.color;
    }
  g_assert_not_reached ();
}

static char *
click_text (WgChart *chart, const WgScene *scene, const char *text)
{
  return simulate_click (chart, scene, wg_rect_get_center (find_text_shape (scene, text)->box));
}

static void
test_computes_counts_and_intervals (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", counts_csv);
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);
  g_autofree char *lows = export_csv_columns (chart, "sdc_low"),
                  *highs = export_csv_columns (chart, "sdc_high");
  g_autofree char *add_tooltip = chart->type->get_tooltip (chart, find_region_by_name (chart, scene, "add"));

  assert_text (export_csv_columns (chart, "opcode,n,other,masked,sdc,due,due_rate"),
               "ld,40,0,0,40,0,0\nadd,263,7,182,81,0,0\nmul,4,0,1,1,2,50\n");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strchr (lows, '\n'), NULL), 25.53, 0.005);
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (strchr (highs, '\n'), NULL), 36.62, 0.005);
  g_assert_cmpstr (
      strstr (add_tooltip, "n = "), ==,
      "n = 263; 95% intervals in brackets\n"
      "Masked: 182, or 69.2% (63.4–74.5%)\nSDC: 81, or 30.8% (25.5–36.6%)\nDUE: 0, or 0.0% (0.0–1.4%)\n"
      "Other: 7, not counted in n\nMore injections needed for ±5%: 62");
  g_assert_true (has_footnote (chart, "Unclassified runs, excluded from the rates: 7"));
  g_assert_nonnull (find_text_shape (scene, "n = 307"));
}

static void
test_wedges_match_outcome_shares (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", counts_csv);
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);
  WgWedge full_circle = find_region_by_name (chart, scene, "ld · SDC")->wedge,
          last_wedge = find_region_by_name (chart, scene, "mul · DUE")->wedge;

  g_assert_true (full_circle.from == 0 && full_circle.to == 1);
  g_assert_true (last_wedge.from == 0.5 && last_wedge.to == 1);
  g_assert_cmpfloat (full_circle.radius, ==, last_wedge.radius);
  g_assert_cmphex (get_wedge_color (chart, scene, "ld · SDC"), ==, 0xe69f00ff);
  /* "mul" has only 4 injections, so its color is lightened to mark a small sample. */
  g_assert_cmphex (get_wedge_color (chart, scene, "mul · SDC"), >, 0xe69f00ff);
}

static void
test_share_below_100_percent_is_not_rounded_up (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", "opcode,Masked,SDC,DUE\nld,999,1,0\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);

  g_assert_nonnull (find_text_shape (scene, ">99%"));
}

static void
test_click_selects_group_and_outcome (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", counts_csv);
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);
  const WgWedge *pie = &find_region_by_name (chart, scene, "mul · DUE")->wedge;

  assert_text (simulate_click (chart, scene, wg_wedge_get_point (pie, 0.1, 0.5)),
               "opcode|severity=mul|masked");
  assert_text (simulate_click (chart, scene, wg_wedge_get_point (pie, 0.9, 0.5)), "opcode|severity=mul|due");
  assert_text (click_text (chart, scene, "ld"), "opcode|severity=ld|*");
  assert_text (click_text (chart, scene, "DUE"), "opcode|severity=*|due");
  assert_text (click_region (chart, scene, "mul · SDC", "ld · SDC"),
               "opcode|severity=ld|sdc,add|sdc,mul|sdc");
  assert_text (click_text (chart, scene, "all"), NULL);
}

static void
test_pie_predicate_dims_unselected_wedges (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", counts_csv);
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgScene) scene = NULL;

  set_predicate (chart, "pies", "opcode|severity=add|sdc");
  g_assert_false (wg_chart_update (chart));
  scene = lay_out_chart (chart, 690, 190);
  g_assert_cmphex (get_wedge_color (chart, scene, "add · SDC"), ==, wg_get_severity_color (WG_SEVERITY_SDC));
  g_assert_cmphex (get_wedge_color (chart, scene, "add · Masked"), ==,
                   wg_theme_dim_color (&scene->theme, wg_get_severity_color (WG_SEVERITY_MASKED)));
  g_assert_cmphex (get_wedge_color (chart, scene, "ld · SDC"), ==,
                   wg_theme_dim_color (&scene->theme, wg_get_severity_color (WG_SEVERITY_SDC)));
  assert_text (click_text (chart, scene, "all"), "opcode|severity=add|sdc");
}

static void
test_outcome_predicate_dims_other_outcomes (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) filtered = create_chart ("pies", study, "", "register_type=f32;field=mantissa");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autofree char *expected = export_chart_csv (filtered);
  g_autoptr (WgScene) scene = NULL;

  set_predicate (chart, "bits", "register_type|field|bit|severity=f32|mantissa|*|masked");
  assert_text (export_chart_csv (chart), expected);
  scene = lay_out_chart (chart, 690, 190);
  g_assert_cmphex (get_wedge_color (chart, scene, "ld · Masked"), ==,
                   wg_get_severity_color (WG_SEVERITY_MASKED));
  g_assert_cmphex (get_wedge_color (chart, scene, "ld · SDC"), ==,
                   wg_theme_dim_color (&scene->theme, wg_get_severity_color (WG_SEVERITY_SDC)));
}

static WgStudy *
load_iterations (void)
{
  g_autoptr (GString) text = g_string_new ("iteration,outcome\n");

  for (int i = 99; i >= 0; i--)
    g_string_append_printf (text, "%d,SDC\n", i);
  return load_study_from_text ("loop.csv", text->str);
}

static void
test_vulnerable_group_is_not_merged_into_other (void)
{
  g_autoptr (GString) text =
      g_string_new ("opcode,outcome,count\nrare,SDC,18\nrare,Masked,2\nsingle,Masked,1\n");
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (text, "op%c%c,SDC,20\nop%c%c,Masked,80\n", 'a' + i / 6, 'a' + i % 6, 'a' + i / 6,
                            'a' + i % 6);
  study = load_study_from_text ("opcodes.csv", text->str);
  for (guint is_old = 0; is_old < 2; is_old++)
    {
      g_autoptr (WgChart) chart = create_chart ("pies", study, is_old ? "defaults=0.2" : "", "");
      g_autoptr (WgScene) scene = lay_out_chart (chart, 400, 150);

      g_assert_nonnull (find_text_shape (scene, "other"));
      g_assert_cmpint (find_text_shape (scene, "rare") == NULL, ==, is_old);
    }
}

static void
test_excess_groups_are_merged_into_other (void)
{
  g_autoptr (WgStudy) study = load_iterations ();
  g_autoptr (WgChart) chart = create_chart ("pies", study, "by=iteration", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 130);

  assert_text (click_text (chart, scene, "other"), "iteration|severity=5..99|*");
  g_assert_nonnull (find_text_shape (scene, "n = 95"));
}

static void
test_handles_missing_opcodes_and_rates (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("bare.csv", "kernel,outcome\na,SDC\nb,Masked\nb,DUE\n");
  g_autoptr (WgStudy) failed =
      load_study_from_text ("failed.csv", "opcode,Masked,SDC,DUE,Others\nld,0,0,0,3\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgChart) empty = create_chart ("pies", failed, "", "");

  assert_text (export_csv_columns (chart, "kernel,n"), "b,2\na,1\n");
  g_assert_false (wg_find_chart_type ("bits")->is_available (study));
  g_assert_cmpstr (empty->message, ==,
                   "No selected injection has the outcome masked, SDC or DUE, so the rates are undefined");
}

static void
test_fault_models_are_not_aggregated (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("models.csv", "model,opcode,outcome\none,ld,SDC\none,ld,SDC\ntwo,add,DUE\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "by=model", "");
  g_autoptr (WgChart) by_opcode = create_chart ("pies", study, "", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 130);

  g_assert_null (find_text_shape (scene, "all"));
  assert_text (export_csv_columns (by_opcode, "opcode,n"), "ld,2\n");
  set_predicate (by_opcode, "another", "model|severity=two|*");
  assert_text (export_csv_columns (by_opcode, "opcode,n"), "add,1\n");
}

static void
test_campaign_predicate_does_not_filter_timing (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) bars = create_chart ("bars", study, "", "");
  g_autofree char *before = export_chart_csv (bars);

  set_predicate (bars, "pies", "run|severity=campaign-sum|*");
  assert_text (export_chart_csv (bars), before);
}

/* Newcombe's example of 56 in 70 against 48 in 80: the published interval is 5.24 to 33.39 percentage
 * points. */
static WgStudy *
load_two_campaigns (void)
{
  g_autofree char *before = write_scratch_file ("before.csv", "opcode,Masked,SDC,DUE\nld,32,48,0\n");
  g_autofree char *after = write_scratch_file ("after.csv", "opcode,Masked,SDC,DUE\nld,14,56,0\n");

  return try_load_study (WG_NAMES (before, after), NULL);
}

static void
assert_comparison_tooltip (WgChart *chart, const char *name)
{
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);
  g_autofree char *text = chart->type->get_tooltip (chart, find_region_by_name (chart, scene, name));

  g_assert_cmpstr (
      strstr (text, "Compared"), ==,
      "Compared with before (n = 80)\nMasked: −20.0 points (−33.4 to −5.2)\nSDC: +20.0 points (+5.2 to +33.4)");
}

static void
test_compares_rates_with_baseline (void)
{
  g_autoptr (WgStudy) original = load_two_campaigns ();
  g_autoptr (WgStudy) study =
      wg_study_copy_with_setting (original, WG_SETTING_STUDY, "baseline",
                                  wg_study_find_run (original, wg_value_from_text ("before"))->key);
  g_autoptr (WgChart) paired = create_chart ("pies", study, "by=opcode", "");
  g_autoptr (WgChart) aggregated = create_chart ("pies", study, "by=opcode;form=bars", "");
  g_autoptr (WgChart) runs = create_chart ("pies", original, "by=run", "");
  g_autofree char *low = export_csv_columns (paired, "sdc_change_low");

  assert_text (export_csv_columns (paired, "opcode,n,sdc,baseline_n,baseline_sdc"), "ld,70,56,80,48\n");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (low, NULL), 5.24, 0.005);
  assert_comparison_tooltip (paired, "ld");
  assert_comparison_tooltip (runs, "after");
  assert_text (export_csv_columns (aggregated, "n,sdc"), "70,56\n");
}

static void
test_stacked_bars_show_rates_and_intervals (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("counts.csv", counts_csv);
  g_autoptr (WgChart) chart = create_chart ("pies", study, "form=bars;margin=10", "opcode=add,mul");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 0);
  WgRect masked = find_region_by_name (chart, scene, "add · Masked")->box,
         sdc = find_region_by_name (chart, scene, "add · SDC")->box;
  double height = masked.height + sdc.height;
  guint n_error_bars = 0;

  g_assert_cmpfloat_with_epsilon (sdc.height / height, 81.0 / 263, 1e-9);
  g_assert_cmpfloat_with_epsilon (sdc.y + sdc.height, masked.y, 1e-9);
  for (guint i = 0; i < scene->shapes->len; i++)
    if (wg_scene_get_shape (scene, i)->kind == WG_SHAPE_LINE)
      {
        const WgPoint *endpoints =
            &g_array_index (scene->points, WgPoint, wg_scene_get_shape (scene, i)->line.first + 2);

        n_error_bars += wg_rect_contains (sdc, endpoints[0])
                        && fabs ((endpoints[0].y - sdc.y) / height - 0.2553) < 1e-4
                        && fabs ((endpoints[1].y - sdc.y) / height - 0.3662) < 1e-4;
      }
  g_assert_cmpuint (n_error_bars, ==, 1);
  assert_text (simulate_click (chart, scene, wg_rect_get_center (sdc)), "opcode|severity=add|sdc");
  g_assert_true (has_footnote (chart, "More injections needed for ±10% in every group: 89"));
}

/* Line 5 has 100 executions and an SDC rate of 50%. Line 6 has 900 executions and no SDCs. */
static void
test_rates_are_weighted_by_execution_count (void)
{
  g_autofree char *ptx = write_scratch_file ("demo.ptx", PTX ("mov.u32 %r1, 0;\nadd.s32 %r2, %r1, 1;\n"));
  g_autofree char *lines =
      write_scratch_file ("lines.txt", LINE_STATISTICS_HEADER
                          "demo.ptx 5 : 100 1 0 0 0 0 0 0 0\ndemo.ptx 6 : 900 1 0 0 0 0 0 0 0\n");
  g_autofree char *runs = write_scratch_file (
      "runs.csv",
      "kernel,line,opcode,register,Masked,SDC,DUE\ndemo,5,mov,%r1,5,5,0\ndemo,6,add,%r2,10,0,0\n");
  g_autoptr (WgStudy) study = try_load_study (WG_NAMES (ptx, lines, runs), NULL);
  g_autoptr (WgChart) unweighted = create_chart ("pies", study, "by=kernel", "");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "by=kernel;weighted=yes", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);

  assert_text (export_csv_columns (unweighted, "sdc_rate"), "25\n");
  assert_text (export_csv_columns (chart, "effective_sdc_rate"), "5\n");
  g_assert_nonnull (find_text_shape (scene, "n ≈ 12"));
}

static void
test_bits_are_grouped_by_register_type (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("flips.csv", bit_flips_csv);
  g_autoptr (WgChart) chart = create_chart ("bits", study, "by=field", "");
  const WgChartOption *types = wg_chart_find_option (chart, "register_type");

  g_assert_cmpuint (types->allowed_values->len, ==, 3);
  g_assert_cmpstr (wg_chart_option_get_value_at (types, 0)->label, ==, "32-bit float (n = 6)");
  g_assert_cmpstr (wg_chart_option_get_value_at (types, 2)->label, ==, "predicate (n = 7)");
  assert_text (export_csv_columns (chart, "register_type,field,n,sdc,unacceptable"),
               "f32,sign,1,1,0\nf32,exponent,2,2,1\nf32,mantissa,3,1,0\n");
  g_assert_true (has_footnote (chart, "Runs with no recorded bit: 1"));

  /* A finding can select bits of a register type that is not currently shown. */
  set_predicate (chart, "bits", "register_type|field|bit|severity=s64|7|*|*");
  assert_text (export_csv_columns (chart, "register_type,field,due"),
               "s64,7,1\ns64,6,0\ns64,5,0\ns64,4,0\ns64,3,0\ns64,2,0\ns64,1,0\ns64,0,1\n");
}

static void
test_click_selects_bits_and_fields (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("flips.csv", bit_flips_csv);
  g_autoptr (WgChart) chart = create_chart ("bits", study, "", "opcode=add");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 690, 190);
  g_autoptr (WgScene) export = lay_out_chart (chart, 900, 0);

  g_assert_cmpfloat (find_text_shape (scene, "31")->box.x, <, find_text_shape (scene, "16")->box.x);
  g_assert_null (find_text_shape (scene, "Masked"));
  g_assert_nonnull (find_text_shape (export, "Masked"));
  assert_text (click_text (chart, scene, "12"), "register_type|field|bit|severity=f32|*|12|*");
  assert_text (click_text (chart, scene, "exponent"), "register_type|field|bit|severity=f32|exponent|*|*");
  assert_text (click_region (chart, scene, NULL, "bit 0 · SDC, acceptable"),
               "register_type|field|bit|severity=f32|*|0|sdc");
  assert_text (click_region (chart, scene, "bit 3", "bit 31 · SDC, acceptable"),
               "register_type|field|bit|severity=f32|*|3..31|*");
  assert_text (click_region (chart, scene, "sign", "exponent"),
               "register_type|field|bit|severity=f32|*|23..31|*");
}

static void
test_wide_registers_fit (void)
{
  g_autoptr (WgStudy) study = load_sample_study ();
  g_autoptr (WgChart) chart = create_chart ("bits", study, "register_type=s64", "");
  g_autoptr (WgScene) scene = lay_out_chart (chart, 600, 130);

  for (int bit = 0; bit < 64; bit++)
    g_assert_nonnull (find_text_shape (scene, wg_value_to_text (wg_value_from_integer (bit))));
}

static void
test_lists_fields_without_injections (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("one.csv", "type,width,bit,outcome\nf,32,25,SDC\n");
  g_autoptr (WgChart) chart = create_chart ("bits", study, "by=field", "");

  assert_text (export_csv_columns (chart, "field,n"), "sign,0\nexponent,1\nmantissa,0\n");
}

static void
test_default_dimension_has_several_values (void)
{
  g_autoptr (WgStudy) study = load_study_from_text ("two.csv", "opcode,kernel,outcome\nld,a,SDC\nld,b,DUE\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "", "");
  g_autoptr (WgChart) single = create_chart ("pies", study, "by=opcode", "");
  g_autoptr (WgScene) scene = lay_out_chart (single, 600, 200);

  g_assert_cmpstr (chart->title, ==, "Fault outcomes by kernel");
  g_assert_null (find_text_shape (scene, "all"));
}

static void
test_states_unrecorded_injections_once (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("a.csv", "kernel,opcode,Masked,SDC,DUE\nk,ld,5,3,1\nk,,0,0,4\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "by=opcode", "");

  assert_text (export_csv_columns (chart, "due,total_unrecorded_injections"), "1,4\n4,4\n");
  g_assert_true (has_footnote (chart, "Runs with no recorded injection: 4"));
  g_assert_false (has_footnote (chart, "Runs with no recorded instruction"));
}

static void
test_titles_user_column_by_name (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("campaign.csv", "variant,kernel,Masked,SDC\nplain,k<1>,6,4\ntmr,k<1>,9,1\n");
  g_autoptr (WgChart) chart = create_chart ("pies", study, "by=variant", "");

  wg_chart_update (chart);
  g_assert_cmpstr (chart->title, ==, "Fault outcomes by variant");
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/outcomes-pies/computes-counts-and-intervals", test_computes_counts_and_intervals);
  g_test_add_func ("/outcomes-pies/wedges-match-outcome-shares", test_wedges_match_outcome_shares);
  g_test_add_func ("/outcomes-pies/share-below-100-percent-is-not-rounded-up",
                   test_share_below_100_percent_is_not_rounded_up);
  g_test_add_func ("/outcomes-pies/click-selects-group-and-outcome", test_click_selects_group_and_outcome);
  g_test_add_func ("/outcomes-pies/pie-predicate-dims-unselected-wedges",
                   test_pie_predicate_dims_unselected_wedges);
  g_test_add_func ("/outcomes-pies/outcome-predicate-dims-other-outcomes",
                   test_outcome_predicate_dims_other_outcomes);
  g_test_add_func ("/outcomes-pies/excess-groups-are-merged-into-other",
                   test_excess_groups_are_merged_into_other);
  g_test_add_func ("/outcomes-pies/handles-missing-opcodes-and-rates",
                   test_handles_missing_opcodes_and_rates);
  g_test_add_func ("/outcomes-pies/fault-models-are-not-aggregated", test_fault_models_are_not_aggregated);
  g_test_add_func ("/outcomes-pies/campaign-predicate-does-not-filter-timing",
                   test_campaign_predicate_does_not_filter_timing);
  g_test_add_func ("/outcomes-pies/compares-rates-with-baseline", test_compares_rates_with_baseline);
  g_test_add_func ("/outcomes-pies/stacked-bars-show-rates-and-intervals",
                   test_stacked_bars_show_rates_and_intervals);
  g_test_add_func ("/outcomes-pies/rates-are-weighted-by-execution-count",
                   test_rates_are_weighted_by_execution_count);
  g_test_add_func ("/outcomes-pies/bits-are-grouped-by-register-type",
                   test_bits_are_grouped_by_register_type);
  g_test_add_func ("/outcomes-pies/click-selects-bits-and-fields", test_click_selects_bits_and_fields);
  g_test_add_func ("/outcomes-pies/wide-registers-fit", test_wide_registers_fit);
  g_test_add_func ("/outcomes-pies/lists-fields-without-injections", test_lists_fields_without_injections);
  g_test_add_func ("/outcomes-pies/default-dimension-has-several-values",
                   test_default_dimension_has_several_values);
  g_test_add_func ("/outcomes-pies/states-unrecorded-injections-once",
                   test_states_unrecorded_injections_once);
  g_test_add_func ("/outcomes-pies/vulnerable-group-is-not-merged-into-other",
                   test_vulnerable_group_is_not_merged_into_other);
  g_test_add_func ("/outcomes-pies/titles-user-column-by-name", test_titles_user_column_by_name);
  return g_test_run ();
}
