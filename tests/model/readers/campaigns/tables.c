/* Tests that the structure of a CSV campaign is inferred from its content. */
#include "model/base/error.h"
#include "model/import/loader.h"
#include "model/query/partitions.h"
#include "tests/support/support.h"

#define COUNTS_HEADER "kernel,Masked,SDC,DUE\n"

typedef struct
{
  const char *text, *expected_csv;
} TableCase;

static void
assert_cases (const TableCase *cases, gsize n_cases, const char *group_by, const char *metrics)
{
  for (gsize i = 0; i < n_cases; i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("campaign.csv", cases[i].text);

      g_test_message ("%s", cases[i].text);
      assert_query_result (study, group_by, metrics, "", cases[i].expected_csv);
    }
}

static WgStudy *
load_with_overrides (const char *text, const char *const *overrides, GPtrArray *unmapped_files)
{
  g_autofree char *path = write_scratch_file ("campaign.csv", text);
  g_autoptr (GPtrArray) locations = g_ptr_array_new_with_free_func (g_object_unref);

  g_ptr_array_add (locations, g_file_new_for_path (path));
  return wg_study_load (NULL, &(WgLoadRequest){ locations, overrides, .unmapped_files = unmapped_files },
                        NULL);
}

static void
test_detects_count_columns (void)
{
  static const TableCase cases[] = {
    { "kernel,outcome,n\nk,SDC,30\nk,Masked,70\n", "100,30,0\n" },
    { "kernel,outcome,# of runs\nk,SDC,10\nk,Masked,90\n", "100,10,0\n" },
    { "id,masked,sdc,due\n1,True,False,False\n2,False,True,False\n3,no,no,yes\n", "3,1,1\n" },
    { "kernel,outcome,latency\nk,SDC,5\nk,Masked,7\nk,DUE,9\n", "3,1,1\n" },
    { "outcome,count\nMasked,10\nSDC,7\nDUE,3\n", "20,7,3\n" },
    { "n,outcome\n1024,SDC\n4096,Masked\n", "2,1,0\n" },
    { "outcome,n\nSDC,1\nMasked,2\nDUE,3\n", "3,1,1\n" },
    { "kernel,#Masked,SDC (count),n_due\nk,61,30,12\n", "103,30,12\n" },
    { "kernel,Ｍａｓｋｅｄ,SDC.,DUE*\nk,61,30,12\n", "103,30,12\n" },
    { "kernel,outcome,count.\nk,SDC,30\nk,Masked,70\n", "100,30,0\n" },
    { "freq,outcome\n70,Masked\n30,SDC\n", "100,30,0\n" },
    { "Lauf,outcome\n1,Masked\n2,SDC\n", "2,1,0\n" },
    { "outcome,n\nSDC,1024\nSDC,4096\n", "2,2,0\n" },
    { "kernel,Masked,SDC,DUE,Segfault\nk,47,31,9,5\n", "92,31,14\n" },
    { "kernel,Masked,SDC,DUE,Hang\nk,60,30,10,4\n", "100,30,10\n" },
    { "kernel,Masked,SDC,DUE,Crash,Hang\nk,6,3,5,4,1\n", "14,3,5\n" },
    { "kernel,Masked,SDC,DUE,Hang,Total\nk,6,3,2,1,11\n", "11,3,2\n" },
    { "kernel,Masked,SDC,Unacceptable,DUE\nk,6,3,2,2\n", "11,3,2\n" },
    { "kernel,Masked,SDC,DUE,worst\nk,6,3,2,DUE\n", "11,3,2\n" },
    { "kernel,Masked,SDC,DUE,seed\nk,6,3,2,42\n", "11,3,2\n" },
  };

  assert_cases (cases, G_N_ELEMENTS (cases), "", "injections,sdc,due");
}

static void
test_summary_without_counts_is_not_campaign (void)
{
  static const struct
  {
    const char *text, *metric;
  } cases[] = {
    { "outcome,bfs,lud\nMasked,70,50\nSDC,20,30\nDUE,10,20\n", "lud" },
    { "Ausgang,Menge\nMasked,70\nSDC,30\n", "Menge" },
    { "Menge,Ausgang\n70,Masked\n30,SDC\n", "Menge" },
    { "kernel,outcome,cuont\na,SDC,30\na,Masked,70\nb,SDC,3\n", "cuont" },
    { "kernel,Maskd,SDC,DUE\nk,61,30,12\n", "Maskd" },
    { "kernel,SDC,DUE\nk,30,12\n", "SDC" },
    { "app,result,share\na,Masked,0.7\na,SDC,0.3\nb,Masked,0.9\nb,SDC,0.1\n", "share" },
    { COUNTS_HEADER "a,70%,20%,10%\nb,50%,30%,20%\n", "SDC" },
    { COUNTS_HEADER "a,70,20,10\nb,50.5,30,19.5\nc,1.5,98,0.5\n", "SDC" },
  };
  g_autoptr (WgStudy) unmapped_study = load_study_from_text ("summary.csv", cases[1].text);
  g_autoptr (WgStudy) mapped_study = load_with_overrides (cases[1].text, WG_NAMES ("injections=Menge"), NULL);

  g_assert_true (has_study_note (unmapped_study, "--column injections=HEADER"));
  assert_query_result (mapped_study, "", "injections,sdc", "", "100,30\n");
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("summary.csv", cases[i].text);

      g_assert_nonnull (wg_study_find_metric (study, cases[i].metric));
      g_assert_null (wg_study_find_metric (study, "sdc_rate"));
    }
}

static void
test_removes_total_rows (void)
{
  static const TableCase cases[] = {
    { COUNTS_HEADER "a,50,30,20\nb,90,6,4\n,140,36,24\n", "200\n" },
    { COUNTS_HEADER "a,50,30,20\nb,90,6,4\nYhteensä,140,36,24\n", "200\n" },
    { COUNTS_HEADER "Total,140,36,24\na,50,30,20\nb,90,6,4\n", "200\n" },
    { COUNTS_HEADER "a,50,30,20\nb,90,6,4\nTotal,140,36,24\nMean,70,18,12\n", "200\n" },
    { COUNTS_HEADER "a,n/a,30,20\nb,90,6,4\nTotal,140,36,24\n", "150\n" },
    { COUNTS_HEADER "a,,30,20\nb,90,6,4\nTotal,140,36,24\n", "150\n" },
    { COUNTS_HEADER "a,50,30,20\nb,90,6,4\nTotal,140,36,24\nc,1,1,1\nd,2,1,1\nTotal,3,2,2\n,286,76,52\n",
      "207\n" },
    { COUNTS_HEADER "a,50,30,20\nb,90,6,4\nTotal,140,36,24\nGrand total,280,72,48\n", "200\n" },
    { COUNTS_HEADER "a,50,30,20\nTotal,50,30,20\n", "100\n" },
    { COUNTS_HEADER "a,50,30,20\nb,50,30,20\n", "200\n" },
    { COUNTS_HEADER "a,1,2,3\nb,4,5,6\ntotal,1,1,1\n", "24\n" },
    { COUNTS_HEADER "a,1,0,0\nb,1,0,0\nc,2,0,0\nd,5,0,0\nsum,9,0,0\n", "9\n" },
    { COUNTS_HEADER "a,7,0,0\nb,1,0,0\nc,1,0,0\nd,2,0,0\n", "11\n" },
    { COUNTS_HEADER ",5,3,2\n,4,3,2\n,9,6,4\n", "19\n" },
    { "bit,Masked,SDC\n0,1,1\n1,1,1\n2,2,2\n", "8\n" },
    { "bit,Masked,SDC\n0,1,1\n1,1,1\nTotal,2,2\n", "4\n" },
    { "app," COUNTS_HEADER "a,k,5,3,2\na,l,9,6,4\na Total,,14,9,6\nb,m,1,1,1\nb,,1,1,1\nAll,,15,10,7\n",
      "32\n" },
    { "app," COUNTS_HEADER "a,k,5,3,2\nb,l,9,6,4\nb,m,1,1,1\nb,Total,10,7,5\n", "32\n" },
    { "app," COUNTS_HEADER "a,k,5,3,2\n,l,5,3,2\n", "20\n" },
    { "kernel,outcome,count\nk,SDC,3\nk,Masked,7\nTotal,,10\n", "10\n" },
    { "kernel,outcome,count\nk,SDC,3\nk,DUE,7\nl,SDC,1\nl,DUE,2\nTotal,SDC,4\nTotal,DUE,9\n", "13\n" },
  };

  assert_cases (cases, G_N_ELEMENTS (cases), "", "injections");
}

static void
test_missing_count_is_not_zero (void)
{
  static const TableCase cases[] = {
    { COUNTS_HEADER "a,90,n/a,10\nb,70,20,10\n", "200,20,100\n" },
    { COUNTS_HEADER "a,90,1O,10\nb,70,20,10\n", "200,20,100\n" },
    { COUNTS_HEADER "a,?,30,10\nb,70,20,10\n", "140,20,40\n" },
    { COUNTS_HEADER "a,90,,10\nb,70,20,10\n", "200,10,0\n" },
    { COUNTS_HEADER "a,90,–,10\nb,70,20,10\n", "200,10,0\n" },
    { "kernel,Masked,SDC,DUE,Other\na,90,0,10,n/a\nb,70,20,10,0\n", "200,10,0\n" },
    { "kernel,Masked,SDC,DUE,Total\na,50,n/a,10,100\nb,70,20,10,100\n", "200,30,0\n" },
    { "kernel,Masked,SDC,DUE,Total\na,50,,10,100\nb,70,20,10,100\n", "200,30,0\n" },
    { "kernel,Masked,SDC,DUE,Total\na,50,n/a,n/a,100\nb,70,20,10,100\n", "200,20,100\n" },
    { "kernel,SDC,DUE,Total\na,n/a,10,100\nb,20,10,100\n", "200,20,100\n" },
    { "kernel,SDC,DUE,Total\na,30,10,n/a\nb,20,10,100\n", "140,20,40\n" },
    { "outcome,count\nMasked,80\nSDC,20\nDUE,\n", "100,20,0\n" },
    { "outcome,count\nMasked,80\nSDC,n/a\nDUE,10\n", "90,,90\n" },
    { "outcome,count\nMasked,80\nSDC,20\nInactive,n/a\n", "100,20,0\n" },
    { "kernel,outcome,count,remark\na,Masked,90,x\na,SDC,?,lost\nb,Masked,80,\nb,SDC,20,\n", "190,20,90\n" },
  };
  g_autoptr (WgStudy) wide_study = load_study_from_text ("wide.csv", cases[0].text);
  g_autoptr (WgStudy) long_study =
      load_study_from_text ("long.csv", "outcome,count\nMasked,8\nSDC,2\nDUE,n/a\n");

  assert_cases (cases, G_N_ELEMENTS (cases), "", "injections,sdc_rate,other");
  g_assert_true (has_study_note (wide_study, "wide.csv:2: A value is missing"));
  g_assert_true (has_study_note (wide_study, "100 runs have an outcome, such as “Incomplete counts”"));
  g_assert_true (has_study_note (long_study, "long.csv:4: A value is missing"));
}

static void
test_missing_unacceptable_count_is_not_zero (void)
{
  static const TableCase cases[] = {
    { "kernel,Masked,SDC,Unacceptable,DUE\na,60,30,n/a,10\nb,70,20,8,10\n", "8,100\n" },
    { "kernel,Masked,SDC,Unacceptable,DUE,Total\na,60,30,n/a,10,100\nb,70,20,8,10,100\n", "8,100\n" },
    { "kernel,Masked,SDC,Unacceptable,DUE\na,90,0,n/a,10\nb,70,20,8,10\n", "4,0\n" },
    { "kernel,Masked,SDC,Unacceptable,DUE\na,60,30,,10\nb,70,20,8,10\n", "4,0\n" },
  };
  g_autoptr (WgStudy) study = load_with_overrides (cases[0].text, WG_NAMES ("ignore=Unacceptable"), NULL);

  assert_cases (cases, G_N_ELEMENTS (cases), "", "unacceptable_rate,other");
  assert_query_result (study, "", "sdc_rate,other", "", "25,0\n");
}

static void
test_misspelled_count_prevents_rates (void)
{
  for (const char *const *text =
           WG_NAMES ("kernel,Masked,SDC,DEU\nk,61,30,12\n", "kernel,SDC,DEU,Total\nk,30,12,103\n");
       *text != NULL; text++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("campaign.csv", *text);
      g_autoptr (WgStudy) mapped_study = load_with_overrides (*text, WG_NAMES ("due=DEU"), NULL);

      g_assert_nonnull (strstr (study->rate_error, "“DEU”"));
      assert_query_result (mapped_study, "", "injections,due", "", "103,12\n");
    }
}

static void
test_versions_are_labels (void)
{
  static const TableCase campaigns[] = {
    { "version,outcome\n1.1,SDC\n1.10,Masked\n1.10,SDC\n", "1.1,1\n1.10,2\n" },
    { "version,Masked,SDC\n1.10,6,4\n1.2,3,2\n", "1.10,10\n1.2,5\n" },
  };
  static const TableCase tables[] = {
    { "lib,time\n1.1,4\n1.10,6\n1.10,8\n", "1.1,4\n1.10,7\n" },
    { "lib,time\n1.10,4\n1.10,6\n2.0.1,8\n", "1.10,5\n2.0.1,8\n" },
    { "lib,time\n2,1.1\n2.0,1.10\n", "2,1.1\n" },
  };

  assert_cases (campaigns, G_N_ELEMENTS (campaigns), "version", "injections");
  assert_cases (tables, G_N_ELEMENTS (tables), "lib", "time");
}

static void
test_configuration_column_is_condition (void)
{
  for (const char *const *header = WG_NAMES ("variant", "Hardening", "protection", "config"); *header != NULL;
       header++)
    {
      g_autofree char *text = g_strconcat (*header, ",kernel,Masked,SDC\nplain,k,6,4\ntmr,k,9,1\n", NULL);
      g_autoptr (WgStudy) study = load_study_from_text ("campaign.csv", text);
      g_autoptr (GPtrArray) ungrouped_partitions =
          wg_query_list_required_partitions (&(WgQuery){ NULL, WG_NAMES ("sdc_rate") }, study);
      g_autoptr (GPtrArray) grouped_partitions =
          wg_query_list_required_partitions (&(WgQuery){ WG_NAMES (*header), WG_NAMES ("sdc_rate") }, study);

      assert_query_result (study, "condition", "sdc_rate", "", "plain,40\ntmr,10\n");
      assert_query_result (study, *header, "sdc_rate", "", "plain,40\ntmr,10\n");
      g_assert_cmpuint (ungrouped_partitions->len, ==, 1);
      g_assert_cmpuint (grouped_partitions->len, ==, 0);
    }
}

static void
test_configuration_per_kernel_is_not_condition (void)
{
  g_autoptr (WgStudy) study =
      load_study_from_text ("campaign.csv", "kernel,config,outcome\nk,32x8,SDC\nl,16x16,DUE\n");

  g_assert_false (wg_study_has_values (study, WG_TABLE_ANY, "condition"));
}

static void
test_reads_irregular_rows (void)
{
  static const TableCase cases[] = {
    { COUNTS_HEADER "k,90,6,4\n\nkernel,SDC,Masked,DUE\nk,6,90,4\n", "k,200,12\n" },
    { "kernel,outcome\nk,SDC\noutcome,kernel\nMasked,k\nkernel,bit,outcome\nk,3,SDC\n", "k,3,2\n" },
    { "kernel,bit,time,outcome\n,-,-,-\n---,---,---,---\nk,1,2,SDC\n", "k,1,1\n" },
    { "kernel,outcome,Run No.\nk,SDC,1\nk,DUE,2\n", "k,2,1\n" },
    { "kernel,outcome\nk,SDC,check again\nk,DUE\n", "k,2,1\n" },
    { "kernel,outcome,remark\nk,SDC\nk,DUE\nk,DUE,slow\n", "k,3,1\n" },
    { COUNTS_HEADER "k,90,6,4,check again\n", "k,100,6\n" },
    { COUNTS_HEADER "k,inf,6,4\n", "k,10,0\n" },
    { COUNTS_HEADER "k,90,no data,4\nk,5,x,5\nk,1,1,1\n", "k,107,1\n" },
    { "kernel,line,opcode,bit,time,outcome\nk,?,ld,x,slow,SDC\nk,1,ld,2,1,DUE\nk,1,ld,2,1,DUE\nk,1,ld,2,1,\n",
      "k,4,1\n" },
    { "kernel,outcome,\"a\nremark\"\nk,SDC,\"one,\r\n\"\"two\"\"\n\nthree\"\nk,DUE,none\n", "k,2,1\n" },
    { "\"kernel\",\"outcome\"\n\"k\",\"SD\n\"k\",\"SDC\"\n\"k\",\"DUE\"\n", "k,2,1\n" },
  };

  assert_cases (cases, G_N_ELEMENTS (cases), "kernel", "injections,sdc");
}

/* The text spans several blocks of the parallel parser, and most of its line breaks are quoted. */
static void
test_joins_quoted_lines_across_blocks (void)
{
  g_autoptr (GString) text = g_string_new ("outcome,remark,bit\n");
  g_autoptr (WgStudy) study = NULL;

  for (guint i = 0; i < 40000; i++)
    g_string_append_printf (text, "SDC,\"first\nDUE,inside,1\nDUE,inside,1\nlast\",%u\n", i % 32);
  study = load_study_from_text ("long.csv", g_string_append (text, "Masked,none,x\n")->str);
  assert_query_result (study, "remark", "injections,sdc", "",
                       "\"first DUE,inside,1 DUE,inside,1 last\",40000,40000\nnone,1,0\n");
  g_assert_cmpuint (study->notes->len, ==, 1);
  g_assert_cmpuint (wg_study_get_note (study, 0)->line, ==, 160002);
}

static void
test_reads_data_types (void)
{
  g_autoptr (WgStudy) study = load_study_from_text (
      "types.csv",
      "dtype,bit,outcome\nfp16,9,SDC\nBF16,9,SDC\ntorch.float32,31,SDC\nint8,7,SDC\nuint16_t,9,SDC\n"
      "torch.float8_e4m3fn,2,SDC\nfp8_e5m2,2,SDC\ndouble,52,SDC\n");

  assert_query_result (
      study, "record,type,width,register_type,field", "sdc", "",
      "1,f,16,f16,mantissa,1\n2,bf,16,bf16,exponent,1\n3,f,32,f32,sign,1\n4,s,8,s8,0,1\n5,u,16,u16,1,1\n"
      "6,e4m3,8,e4m3,mantissa,1\n7,e5m2,8,e5m2,exponent,1\n8,f,64,f64,exponent,1\n");
}

static void
test_compares_error_magnitudes (void)
{
  static const TableCase cases[] = {
    { "outcome,error\nSDC,inf\nSDC,nan\nSDC,-0.5\nSDC,-Infinity\nSDC,2%\n", "5,5\n" },
    { "outcome,error\nSDC,0.5%\nSDC,-0.001\nSDC,n/a\nSDC,\nMasked,nan\n", "4,0\n" },
    { "outcome,error (%)\nSDC,0.5\nSDC,2\nSDC,-0.5\n", "3,1\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("errors.csv", cases[i].text);
      g_autoptr (WgStudy) classified =
          wg_study_copy_with_setting (study, WG_SETTING_STUDY, WG_SETTING_THRESHOLD, "0.01");

      assert_query_result (classified, "", "sdc,unacceptable", "", cases[i].expected_csv);
    }
}

static void
test_unknown_outcomes_prevent_rates (void)
{
  static const char *const texts[] = { "outcome\nbenign\nbenign\nbenign\nwrong_label\n",
                                       "Masked,SDC,wrong_label,Total\n3,0,1,4\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GPtrArray) unmapped_files = g_ptr_array_new_with_free_func (g_object_unref);
      g_autoptr (WgStudy) study = load_with_overrides (texts[i], NULL, unmapped_files);
      g_autoptr (WgStudy) classified = load_with_overrides (texts[i], WG_NAMES ("sdc=wrong_label"), NULL);
      g_autoptr (WgStudy) excluded = load_with_overrides (texts[i], WG_NAMES ("other=wrong_label"), NULL);
      g_autoptr (GError) error = NULL;

      g_assert_false (wg_query_check (&(WgQuery){ .metrics = WG_NAMES ("masked_rate") }, study, &error));
      g_assert_true (
          g_pattern_match_simple ("campaign.csv: *1 of 4*“wrong_label”*--column*", error->message));
      g_assert_cmpuint (unmapped_files->len, ==, 1);
      assert_query_result (study, "", "injections,masked,other", "", "4,3,1\n");
      assert_query_result (classified, "", "sdc_rate", "", "25\n");
      assert_query_result (excluded, "", "masked_rate", "", "100\n");
    }
}

static void
test_rare_unknown_outcomes_allow_rates (void)
{
  g_autoptr (WgStudy) at_limit =
      load_study_from_text ("a.csv", "outcome,count\nSDC,999\nodd,1\nUncategorized,0\n");
  g_autoptr (WgStudy) above_limit = load_study_from_text ("b.csv", "outcome,count\nSDC,998\nodd,1\n");
  g_autoptr (WgStudy) uncategorized = load_study_from_text ("c.csv", "outcome\nSDC\nUncategorized\n");

  assert_query_result (at_limit, "", "sdc_rate,other", "", "100,1\n");
  g_assert_nonnull (above_limit->rate_error);
  assert_query_result (uncategorized, "", "sdc_rate,other", "", "100,1\n");
}

static void
test_reports_stale_totals (void)
{
  static const char *const cases[][3] = {
    { COUNTS_HEADER "a,50,30,20\nb,90,6,4\nc,1,1,1\nTotal,140,36,24\n", "203\n", "is not counted" },
    { COUNTS_HEADER "TOTAL:,150,36,24\na,50,30,20\nb,90,6,4\n", "200\n", "is not counted" },
    { "kernel,outcome,count\nk,SDC,3\nl,SDC,4\nTotal,SDC,6\n", "7\n", "is not counted" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (WgStudy) study = load_study_from_text ("campaign.csv", cases[i][0]);

      assert_query_result (study, "", "injections", "", cases[i][1]);
      g_assert_true (has_study_note (study, cases[i][2]));
    }
}

static void
test_rejects_ambiguous_totals (void)
{
  static const TableCase ambiguous[] = {
    { COUNTS_HEADER "a,5,3,2\nb,5,3,2\nsum,9,6,4\n", "39\n" },
    { COUNTS_HEADER "all,9,6,4\na,5,3,2\nb,5,3,2\n", "39\n" },
    { COUNTS_HEADER "a,5,3,2\nb,5,3,2\nc,1,1,1\n,10,6,4\n", "43\n" },
    { "kernel,outcome,count\nk,SDC,3\nk,DUE,7\nl,SDC,4\nl,DUE,2\nsum,SDC,8\nsum,DUE,9\n", "24\n" },
  };
  static const TableCase data[] = {
    { COUNTS_HEADER "a,90,5,5\nb,80,10,10\nsum,20,80,10\n", "310\n" },
    { COUNTS_HEADER "a,5,3,2\nsum,9,6,4\n", "29\n" },
    { "kernel,outcome,count\nk,SDC,3\nk,DUE,7\nl,SDC,4\nl,DUE,6\nsum,SDC,6\nsum,DUE,4\n", "30\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ambiguous); i++)
    {
      g_autofree char *path = write_scratch_file ("campaign.csv", ambiguous[i].text);
      g_autoptr (GError) error = NULL;
      g_autoptr (WgStudy) study = load_with_overrides (ambiguous[i].text, WG_NAMES ("totals=exact"), NULL);

      g_assert_null (try_load_study (WG_NAMES (path), &error));
      g_assert_nonnull (strstr (error->message, "resembles a total"));
      assert_query_result (study, "", "injections", "", ambiguous[i].expected_csv);
    }
  assert_cases (data, G_N_ELEMENTS (data), "", "injections");
}

static void
test_version_rule_ignores_row_position (void)
{
  /* The last two rows, and the groups of the rows with time 4 and 6. */
  static const TableCase cases[] = {
    { "1.1,4\n1.10,6\n", "1.1,4\n1.10,6\n" },
    { "1.10,4\n2.0.1,6\n", "1.10,4\n2.0.1,6\n" },
    { "0.9,1\n0.1,4\n0.10,6\n", "0.1,4\n0.10,6\n" },
    { "0.1,4\n0.10,6\n", "0.1,5\n" },
    { "1.5,4\n1.50,6\n", "1.5,5\n" },
    { "1.1,4\n1.10,6\n1.125,1\n", "1.1,5\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    for (guint filler_count = 0; filler_count <= 600; filler_count += 600)
      {
        g_autoptr (GString) text = g_string_new ("lib,time\n");
        g_autoptr (WgStudy) study = NULL;

        for (guint row = 0; row < filler_count; row++)
          g_string_append (text, "3,1\n");
        study = load_study_from_text ("times.csv", g_string_append (text, cases[i].text)->str);
        assert_query_result (study, "lib", "time", "time=4..6", cases[i].expected_csv);
      }
}

int
main (int argc, char **argv)
{
  init_tests (&argc, &argv);
  g_test_add_func ("/campaigns/tables/detects-count-columns", test_detects_count_columns);
  g_test_add_func ("/campaigns/tables/summary-without-counts-is-not-campaign",
                   test_summary_without_counts_is_not_campaign);
  g_test_add_func ("/campaigns/tables/removes-total-rows", test_removes_total_rows);
  g_test_add_func ("/campaigns/tables/reads-irregular-rows", test_reads_irregular_rows);
  g_test_add_func ("/campaigns/tables/joins-quoted-lines-across-blocks",
                   test_joins_quoted_lines_across_blocks);
  g_test_add_func ("/campaigns/tables/reads-data-types", test_reads_data_types);
  g_test_add_func ("/campaigns/tables/compares-error-magnitudes", test_compares_error_magnitudes);
  g_test_add_func ("/campaigns/tables/unknown-outcomes-prevent-rates", test_unknown_outcomes_prevent_rates);
  g_test_add_func ("/campaigns/tables/rare-unknown-outcomes-allow-rates",
                   test_rare_unknown_outcomes_allow_rates);
  g_test_add_func ("/campaigns/tables/reports-stale-totals", test_reports_stale_totals);
  g_test_add_func ("/campaigns/tables/missing-count-is-not-zero", test_missing_count_is_not_zero);
  g_test_add_func ("/campaigns/tables/configuration-column-is-condition",
                   test_configuration_column_is_condition);
  g_test_add_func ("/campaigns/tables/configuration-per-kernel-is-not-condition",
                   test_configuration_per_kernel_is_not_condition);
  g_test_add_func ("/campaigns/tables/rejects-ambiguous-totals", test_rejects_ambiguous_totals);
  g_test_add_func ("/campaigns/tables/missing-unacceptable-count-is-not-zero",
                   test_missing_unacceptable_count_is_not_zero);
  g_test_add_func ("/campaigns/tables/versions-are-labels", test_versions_are_labels);
  g_test_add_func ("/campaigns/tables/misspelled-count-prevents-rates", test_misspelled_count_prevents_rates);
  g_test_add_func ("/campaigns/tables/version-rule-ignores-row-position",
                   test_version_rule_ignores_row_position);
  return g_test_run ();
}
