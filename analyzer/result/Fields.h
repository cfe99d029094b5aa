//===- Fields.h - Each record's fields under their JSON names -------------===//
//
// Written once for the three walks over a result: writing, reading and finding
// paths. A walker offers:
//
//   field(key, value)    always written; an empty optional is null
//   extra(key, value)    written unless empty or false
//   added(key, number)   always written; earlier releases did not save it
//   nullable(key, text)  null if empty
//   derived(key, value)  written for other programs, never read
//   inlined(value, key)  an optional record's fields among its owner's; they
//                        are all null without it, which the key shows
//
// A StringRef is always a path. Keep result.schema.json in step.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Variants.h"
#include "analyzer/result/Verdict.h"

namespace offload::result {

void fields(auto &W, Location &L) {
  W.field("file", L.File);
  W.field("line", L.Line);
  W.field("column", L.Column);
}

/// With the bytes that it spans.
void rangeFields(auto &W, Location &L) {
  fields(W, L);
  W.field("begin", L.Begin);
  W.field("end", L.End);
}

void fields(auto &W, Remark &R) {
  W.field("text", R.Text);
  fields(W, R.Where);
}

void fields(auto &W, Figure &F) {
  W.field("value", F.Value);
  W.field("formula", F.Formula);
  W.field("bound", F.Exactness);
  W.extra("reasons", F.Reasons);
  W.extra("unbound", F.Unbound);
}

void fields(auto &W, Range &R) {
  W.field("low", R.Low);
  W.field("high", R.High);
}

void fields(auto &W, Times &T) {
  W.field("kernel_s", T.Kernel);
  W.field("transfer_s", T.Transfer);
  W.field("overhead_s", T.Overhead);
  W.field("total_s", T.Total);
  W.field("host_s", T.Host);
  W.derived("speedup", T.speedup());
  W.field("bound_by", T.BoundBy);
}

void fields(auto &W, TimeTerm &T) {
  W.field("part", T.Kind);
  W.field("name", T.Name);
  W.field("time_s", T.Seconds);
  W.extra("working", T.Working);
}

void fields(auto &W, Bandwidth &B) {
  W.field("achieved", B.Achieved);
  W.field("attainable", B.Attainable);
  W.extra("source", B.Source);
}

void fields(auto &W, Occupancy &O) {
  W.field("share", O.Share);
  W.field("global_size", O.GlobalSize);
  W.field("local_size", O.LocalSize);
  W.field("simd_width", O.SimdWidth);
  W.extra("registers", O.Registers);
}

void fields(auto &W, RooflinePoint &P) {
  W.field("flops", P.Flops);
  W.field("dram_bytes", P.DramBytes);
}

void fields(auto &W, BreakEven &B) {
  W.extra("from_size", B.FromSize);
  W.extra("launches", B.Launches);
  W.extra("never_because", B.NeverBecause);
}

void fields(auto &W, CurvePoint &P) {
  W.field("size", P.Size);
  W.field("bytes_in", P.BytesIn);
  W.field("bytes_out", P.BytesOut);
  fields(W, P.Time);
}

void fields(auto &W, Estimate &E) {
  W.field("device", E.Device);
  W.extra("toolchain", E.Toolchain);
  W.inlined(E.Time, "total_s");
  W.extra("why_no_time", E.WhyNoTime);
  W.extra("cannot_run", E.CannotRun);
  W.extra("speedup_range", E.SpeedupRange);
  W.extra("total_range_s", E.TotalRange);
  W.extra("kernel_range_s", E.KernelRange);
  W.extra("range_cause", E.RangeCause);
  W.extra("host_one_core_s", E.HostOneCore);
  W.extra("preserving_copy_s", E.PreservingCopy);
  W.extra("declared_transfer_s", E.DeclaredTransfer);
  W.extra("baseline_kernel_s", E.BaselineKernel);
  W.extra("host_is_measured", E.HostIsMeasured);
  W.extra("baseline_is_measured", E.BaselineIsMeasured);
  W.extra("terms", E.Terms);
  W.extra("bandwidth", E.Memory);
  W.extra("occupancy", E.Threads);
  W.extra("roofline", E.Roofline);
  W.extra("advice", E.Advice);
  W.field("break_even", E.PaysFrom);
  W.extra("curve", E.Curve);
}

void fields(auto &W, CallTime::Kernel &K) {
  W.field("name", K.Name);
  fields(W, K.Where);
  W.field("launches", K.Launches);
  W.field("time_s", K.Seconds);
}

void fields(auto &W, CallTime::HostParts &H) {
  W.field("code_s", H.Code);
  W.field("launching_s", H.Launching);
  W.field("allocating_s", H.Allocating);
  W.field("waiting_s", H.Waiting);
}

void fields(auto &W, CallTime &T) {
  W.field("device", T.Device);
  W.extra("is_baseline", T.IsBaseline);
  W.field("kernel_s", T.KernelTime);
  W.field("transfer_s", T.Transfer);
  W.field("total_s", T.Total);
  W.extra("why_no_time", T.WhyNoTime);
  W.extra("kernel_range_s", T.KernelRange);
  W.extra("total_range_s", T.TotalRange);
  W.extra("host", T.Host);
  W.extra("total_with_needed_copies_s", T.TotalWithNeededCopies);
  W.extra("kernels", T.Kernels);
  W.extra("guesses", T.Guesses);
  W.extra("left_out", T.LeftOut);
}

void fields(auto &W, Machine::Fact &F) {
  W.field("name", F.Name);
  W.field("value", F.Value);
  W.field("source", F.Source);
}

void fields(auto &W, Machine &M) {
  W.field("name", M.Name);
  W.field("title", M.Title);
  W.field("bandwidth", M.Bandwidth);
  W.field("fp32", M.Fp32);
  W.field("fp64", M.Fp64);
  W.field("facts", M.Facts);
}

void fields(auto &W, Size &S) {
  W.field("name", S.Name);
  W.field("value", S.Value);
  W.field("origin", S.Origin);
}

void fields(auto &W, ArrayUse &A) {
  W.field("name", A.Name);
  W.field("bytes_in", A.BytesIn);
  W.field("bytes_out", A.BytesOut);
  W.extra("section_in", A.SectionIn);
  W.extra("section_out", A.SectionOut);
  W.extra("declared_in", A.DeclaredIn);
  W.extra("declared_out", A.DeclaredOut);
  W.extra("preserved_in", A.PreservedIn);
}

void fields(auto &W, Work &Item) {
  W.field("name", Item.Name);
  W.field("count", Item.Count);
}

void fields(auto &W, Reach &R) {
  W.field("sizes", R.Sizes);
  W.field("bytes_in", R.BytesIn);
  W.field("bytes_out", R.BytesOut);
}

/// What a region and a whole call have in common.
void transferFields(auto &W, auto &Owner) {
  W.field("bytes_in", Owner.BytesIn);
  W.field("bytes_out", Owner.BytesOut);
  W.field("declared_in", Owner.DeclaredIn);
  W.field("declared_out", Owner.DeclaredOut);
  W.field("launches", Owner.Launches);
  W.field("arrays", Owner.Arrays);
}

void fields(auto &W, Region &R) {
  W.field("id", R.Id);
  W.nullable("parent", R.Parent);
  fields(W, R.Where);
  W.field("end_line", R.EndLine);
  W.field("function", R.Function);
  W.extra("instantiation", R.Instantiation);
  W.field("kind", R.Kind);
  W.extra("model", R.Model);
  W.extra("kernel", R.Kernel);
  W.field("offloaded", R.Offloaded);
  W.derived("verdict", nameOf(verdictOf(R, firstEstimate(R))).str());
  W.field("parallelism", R.Parallel);
  W.extra("conflict", R.Conflict);
  W.extra("blockers", R.Blockers);
  transferFields(W, R);
  W.field("flops", R.Flops);
  W.extra("iterations", R.Iterations);
  W.field("work", R.Operations);
  W.field("sizes", R.Sizes);
  W.extra("other_sizes", R.OtherSizes);
  W.field("assumptions", R.Assumptions);
  W.extra("main_size", R.MainSize);
  W.field("estimates", R.Estimates);
}

void fields(auto &W, Function &F) {
  W.field("name", F.Name);
  W.field("qualified_name", F.QualifiedName);
  W.extra("instantiation", F.Instantiation);
  fields(W, F.Where);
  transferFields(W, F);
  W.extra("excess_transfer_s", F.ExcessTransfer);
  W.extra("estimates", F.Estimates);
}

void fields(auto &W, Edit &E) {
  rangeFields(W, E.Where);
  W.field("text", E.Text);
}

void fields(auto &W, Fix &F) {
  W.field("title", F.Title);
  W.field("edits", F.Edits);
}

void fields(auto &W, Finding &F) {
  W.field("name", F.Name);
  W.field("severity", F.Level);
  rangeFields(W, F.Where);
  W.field("message", F.Message);
  W.extra("function", F.Function);
  W.extra("subject", F.Subject);
  W.extra("region", F.Region);
  W.field("notes", F.Notes);
  W.extra("cost_bytes", F.CostBytes);
  W.extra("cost_s", F.CostTime);
  W.extra("cost_per", F.CostPer);
  W.extra("fix", F.Repair);
}

void fields(auto &W, Plan::Move &M) {
  W.field("region", M.Region);
  W.field("launches", M.Launches);
  W.field("host_s", M.HostTime);
  W.field("device_s", M.DeviceTime);
  W.extra("why", M.Why);
  W.added("share", M.Share);
}

void fields(auto &W, Plan::Stay &S) {
  W.field("region", S.Region);
  W.field("host_s", S.HostTime);
  W.field("reason", S.Reason);
  W.extra("would_change", S.WouldChange);
  W.added("share", S.Share);
  W.extra("holds_loops", S.HoldsLoops);
  W.extra("saves_s", S.Saves);
}

void fields(auto &W, Plan::Scope &S) {
  fields(W, S.Where);
  W.field("end_line", S.EndLine);
  W.field("clauses", S.Clauses);
  W.field("updates", S.Updates);
}

void fields(auto &W, Plan &P) {
  W.field("root", P.Root);
  fields(W, P.Where);
  W.field("device", P.Device);
  W.field("toolchain", P.Toolchain);
  W.field("time_now_s", P.TimeNow);
  W.field("time_after_s", P.TimeAfter);
  W.field("time_potential_s", P.TimePotential);
  W.extra("time_now_range_s", P.NowRange);
  W.extra("time_after_range_s", P.AfterRange);
  W.field("time_on_all_cores_s", P.TimeOnAllCores);
  W.field("moved_time_now_s", P.MovedTimeNow);
  W.field("moved_time_after_s", P.MovedTimeAfter);
  W.field("transfer_s", P.TransferTime);
  W.field("bytes_in", P.BytesIn);
  W.field("bytes_out", P.BytesOut);
  W.field("bytes_without_reuse", P.BytesWithoutReuse);
  W.field("launches", P.Launches);
  W.field("moves", P.Moves);
  W.field("scopes", P.Scopes);
  W.field("stays", P.Stays);
  W.field("priced_loops", P.PricedLoops);
  W.field("unpriced", P.Unpriced);
  W.extra("guesses", P.Guesses);
}

void fields(auto &W, DeviceOperation &O) {
  W.field("kind", O.Kind);
  fields(W, O.Where);
  W.field("subject", O.Subject);
  W.field("loops", O.Loops);
  W.field("calls", O.Calls);
  W.field("followed", O.Followed);
  W.extra("by_clause", O.ByClause);
  W.extra("digest", O.Digest);
  W.field("parallel_loops", O.ParallelLoops);
  W.field("group_size", O.GroupSize);
  W.field("contiguous", O.Contiguous);
  W.field("strided", O.Strided);
}

void fields(auto &W, FailedFile &F) {
  W.field("file", F.File);
  W.field("message", F.Message);
  W.extra("unknown_statements", F.UnknownStatements);
}

void fields(auto &W, UnknownReason &U) {
  W.field("text", U.Text);
  W.field("regions", U.Regions);
  fields(W, U.Example);
}

void fields(auto &W, MissingSize &M) {
  W.field("name", M.Name);
  fields(W, M.Where);
  W.field("unlocks", M.Unlocks);
  W.field("loops", M.Loops);
  W.field("work", M.Work);
}

void fields(auto &W, Source &S) {
  W.field("file", S.File);
  W.field("text", S.Text);
}

void fields(auto &W, Result &R) {
  W.field("tool_version", R.ToolVersion);
  W.field("directory", R.Directory);
  W.field("files_analysed", R.FilesAnalysed);
  W.extra("baseline", R.Baseline);
  W.extra("sweep", R.Sweep);
  W.field("plans", R.Plans);
  W.field("regions", R.Regions);
  W.field("functions", R.Functions);
  W.field("findings", R.Findings);
  W.extra("device_operations", R.Operations);
  W.field("missing_sizes", R.MissingSizes);
  W.field("stand_in_headers", R.StandInHeaders);
  W.field("notes", R.Notes);
  W.field("failed_files", R.FailedFiles);
  W.field("unknown_reasons", R.UnknownReasons);
  W.field("devices", R.Devices);
  W.field("host", R.Host);
  W.field("sources", R.Sources);
}

void fields(auto &W, Variant &V) {
  W.extra("size", V.Size);
  W.extra("device", V.Device);
  W.field("result", V.Report);
}

/// They stand among the fields of the result that was asked for.
void fields(auto &W, Variants &V) {
  W.extra("size", V.AskedSize);
  W.extra("sizes", V.Sizes);
  W.extra("variants", V.Runs);
}

} // namespace offload::result
