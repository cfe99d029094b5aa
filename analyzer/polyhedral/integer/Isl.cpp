#include "analyzer/polyhedral/integer/Isl.h"

#include <isl/aff.h>
#include <isl/mat.h>
#include <isl/options.h>
#include <isl/set.h>
#include <isl/space.h>
#include <isl/val.h>
#include <isl/version.h>

namespace offload::polyhedral {
namespace {

/// Some milliseconds. Sets from real subscripts take a few hundred.
constexpr unsigned long MostOperations = 50'000;

/// Takes an isl result, which is null after any failure.
template <class T, class Result> auto own(T *Object, Result (*Free)(T *)) {
  if (!Object)
    throw TooComplex();
  return std::unique_ptr<T, Result (*)(T *)>(Object, Free);
}

isl_ctx *startProblem() {
  thread_local const auto Context = own(isl_ctx_alloc(), isl_ctx_free);
  isl_options_set_on_error(Context.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(Context.get(), MostOperations);
  isl_ctx_reset_operations(Context.get());
  isl_ctx_reset_error(Context.get());
  return Context.get();
}

int64_t toWord(isl_val *Taken) {
  const auto Number = own(Taken, isl_val_free);
  if (isl_val_cmp_si(Number.get(), INT64_MAX) > 0 || isl_val_cmp_si(Number.get(), -INT64_MAX) < 0)
    throw TooComplex();
  return isl_val_get_num_si(Number.get());
}

/// Appends the variables that \p Columns lacks.
isl_basic_set *toIsl(const BasicSet &Points, VariableList &Columns) {
  for (const Affine &Constraint : Points.constraints())
    for (const Affine::Entry &Entry : Constraint.entries())
      if (!llvm::is_contained(Columns, Entry.Var))
        Columns.push_back(Entry.Var);
  isl_ctx *Context = startProblem();
  const unsigned Width = Columns.size();
  isl_mat *Rows = isl_mat_alloc(Context, Points.constraints().size(), Width + 1);
  for (const auto &[Index, Constraint] : llvm::enumerate(Points.constraints()))
    for (unsigned Column = 0; Column <= Width; ++Column) {
      const int64_t Number =
          Column < Width ? Constraint.coefficient(Columns[Column]) : Constraint.constant();
      Rows =
          llvm::isInt<32>(Number)
              ? isl_mat_set_element_si(Rows, Index, Column, Number)
              : isl_mat_set_element_val(Rows, Index, Column, isl_val_int_from_si(Context, Number));
    }
  return isl_basic_set_from_constraint_matrices(
      isl_space_set_alloc(Context, 0, Width), isl_mat_alloc(Context, 0, Width + 1), Rows,
      isl_dim_set, isl_dim_div, isl_dim_param, isl_dim_cst);
}

/// \p Columns holds the \p Width dimensions, then the floors that come before this one.
Affine readFloor(Variables &Names, isl_aff *Taken, llvm::ArrayRef<Affine> Columns, unsigned Width) {
  const int64_t Divisor = toWord(isl_aff_get_denominator_val(Taken));
  isl_val *Scale = isl_aff_get_denominator_val(Taken);
  const auto Scaled = own(isl_aff_scale_val(Taken, Scale), isl_aff_free);
  Affine Dividend = toWord(isl_aff_get_constant_val(Scaled.get()));
  for (const auto &[Index, Column] : llvm::enumerate(Columns)) {
    isl_val *By = Index < Width
                      ? isl_aff_get_coefficient_val(Scaled.get(), isl_dim_in, Index)
                      : isl_aff_get_coefficient_val(Scaled.get(), isl_dim_div, Index - Width);
    Dividend = Dividend + toWord(By) * Column;
  }
  return Names.floor(Dividend, Divisor);
}

std::vector<Affine> readRows(isl_mat *Taken, llvm::ArrayRef<Affine> Columns) {
  const auto Matrix = own(Taken, isl_mat_free);
  std::vector<Affine> Constraints(isl_mat_rows(Matrix.get()));
  for (auto [Index, Constraint] : llvm::enumerate(Constraints))
    for (const auto &[Position, Column] : llvm::enumerate(Columns))
      Constraint =
          Constraint + toWord(isl_mat_get_element_val(Matrix.get(), Index, Position)) * Column;
  return Constraints;
}

BasicSet fromIsl(Variables &Names, isl_basic_set *Points, llvm::ArrayRef<Variable> Dimensions) {
  std::vector<Affine> Columns;
  for (const Variable Name : Dimensions)
    Columns.push_back(Affine::of(Name));
  for (int Floor = 0; Floor < isl_basic_set_dim(Points, isl_dim_div); ++Floor)
    Columns.push_back(
        readFloor(Names, isl_basic_set_get_div(Points, Floor), Columns, Dimensions.size()));
  Columns.emplace_back(1);

  auto Read = [&](auto *Matrix) {
    return readRows(Matrix(Points, isl_dim_set, isl_dim_div, isl_dim_param, isl_dim_cst), Columns);
  };
  BasicSet Result;
  for (const Affine &Constraint : Read(isl_basic_set_equalities_matrix))
    Result.addEquality(Constraint);
  for (const Affine &Constraint : Read(isl_basic_set_inequalities_matrix))
    Result.add(Constraint);
  return Result;
}

} // namespace

bool hasIntegerPoint(const BasicSet &Points) {
  VariableList Columns;
  const auto Problem = own(toIsl(Points, Columns), isl_basic_set_free);
  const isl_bool Empty = isl_basic_set_is_empty(Problem.get());
  if (Empty == isl_bool_error)
    throw TooComplex();
  return Empty == isl_bool_false;
}

Set projectWithIsl(Variables &Names, const BasicSet &Points, llvm::ArrayRef<Variable> Hidden) {
  VariableList Columns(Hidden);
  isl_basic_set *Shadow =
      isl_basic_set_project_out(toIsl(Points, Columns), isl_dim_set, 0, Hidden.size());
  const auto Explicit = own(isl_basic_set_compute_divs(Shadow), isl_set_free);
  const auto List = own(isl_set_get_basic_set_list(Explicit.get()), isl_basic_set_list_free);
  Set Result;
  for (int Index = 0; Index < isl_basic_set_list_size(List.get()); ++Index) {
    const auto Item = own(isl_basic_set_list_get_at(List.get(), Index), isl_basic_set_free);
    Result.push_back(fromIsl(Names, Item.get(), llvm::ArrayRef(Columns).drop_front(Hidden.size())));
  }
  return Result;
}

llvm::StringRef islVersion() { return isl_version(); }

} // namespace offload::polyhedral
