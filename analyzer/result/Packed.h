//===- Packed.h - A result's records for symbolic/Packing.h ---------------===//
//
// The cache keeps results this way, which is a tenth of the size of their JSON
// and loses nothing of text that is not UTF-8.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/result/Fields.h"
#include "analyzer/symbolic/Packing.h"

namespace offload::result {

/// A walker for Fields.h that drops the names.
template <class Io> struct Nameless {
  Io &Bytes;

  void field(llvm::StringRef /*Key*/, auto &Value) { Bytes(Value); }
  void extra(llvm::StringRef /*Key*/, auto &Value) { Bytes(Value); }
  void added(llvm::StringRef /*Key*/, double &Value) { Bytes(Value); }
  void nullable(llvm::StringRef /*Key*/, std::string &Text) { Bytes(Text); }
  void derived(llvm::StringRef /*Key*/, const auto & /*Value*/) {}
  void inlined(auto &Value, llvm::StringRef /*Key*/) { Bytes(Value); }
};

/// Whole, where JSON has only a part.
template <class Io> void fields(Nameless<Io> &W, Location &Where) { W.Bytes(Where); }

template <class Io, class Record>
  requires requires(Nameless<Io> &W, Record &It) { fields(W, It); }
void members(Io &Bytes, Record &It) {
  Nameless<Io> W{Bytes};
  fields(W, It);
}

} // namespace offload::result
