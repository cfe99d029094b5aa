// The standard library, and which of it is read through its bodies.

#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

/// Names with underscores are libstdc++'s and libc++'s ways to the public ones beside them.
static void addReadableParts(Registry &Into) {
  addReadable(
      Into, "std",
      "begin end cbegin cend rbegin rend crbegin crend size ssize empty data "
      "min max clamp minmax exchange __exchange gcd lcm midpoint lerp __lerp __detail::__gcd "
      "__detail::__abs_r numeric_limits::* integral_constant::* to_address __to_address "
      "assume_aligned to_integer to_underlying is_constant_evaluated "
      "__is_constant_evaluated cmp_less cmp_greater cmp_equal");
  addReadable(Into, "std",
              "pair::* make_pair __pair_get::* __get_pair::* tuple::* make_tuple tie "
              "forward_as_tuple get __get_helper __get_helper2 _Tuple_impl::* _Head_base::* "
              "__tuple_impl::* __tuple_leaf::* __tuple_compare::* _Swallow_assign::* apply "
              "__apply_impl __tuple_cmp __detail::_Synth3way::* __array_traits::* optional::* "
              "make_optional _Optional_base::* "
              "_Optional_base_impl::* _Optional_payload::* _Optional_payload_base::* "
              "__optional_destruct_base::* __optional_storage_base::*");
  addReadable(Into, "std",
              "plus::* minus::* multiplies::* divides::* modulus::* negate::* equal_to::* "
              "not_equal_to::* greater::* less::* greater_equal::* less_equal::* logical_and::* "
              "logical_or::* logical_not::* bit_and::* bit_or::* bit_xor::* identity::* invoke "
              "__invoke __invoke_r __invoke_impl ref cref reference_wrapper::* bind _Bind::* "
              "_Mu::* __volget _Function_handler::_M_invoke");
  addReadable(Into, "std",
              "reverse_iterator::* make_reverse_iterator move_iterator::* make_move_iterator "
              "back_insert_iterator::* back_inserter next prev advance distance __advance "
              "__distance __iterator_category ranges::* chrono::* strong_ordering::* "
              "weak_ordering::* partial_ordering::* __cmp_cat::*");
  addReadable(Into, "std",
              "construct_at _Construct __new_allocator::construct allocator::construct");
  Into.addReadable({"__gnu_cxx::new_allocator::construct"});
  addReadable(Into, "std",
              "operator== operator!= operator< operator<= operator> operator>= operator<=> "
              "operator+ operator- operator* operator/ operator% operator& operator| operator^ "
              "operator&& operator|| operator~ operator|= operator&=");
}

void addModels(Registry &Into) {
  Into.addLibrary("std");
  Into.addLibrary("__gnu_cxx");
  Into.addLibrary("__pstl");
  addReadableParts(Into);
  addUtilities(Into);
  addIterators(Into);
  addContainers(Into);
  addViews(Into);
  addComplex(Into, "std::complex", "std");
  addOwners(Into);
  addMdspan(Into);
  addValarray(Into);
  addAtomics(Into);
  addStrings(Into);
  addStreams(Into);
  addProgramOptions(Into);
  addHostOnly(Into);
  addAlgorithms(Into);
}

} // namespace offload::frontend::models::stdlib
