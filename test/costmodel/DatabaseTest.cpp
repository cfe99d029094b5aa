#include "costmodel/Database.h"
#include "costmodel/Fields.h"
#include "costmodel/Pci.h"

#include <doctest/doctest.h>

using namespace offload::costmodel;
using doctest::Contains;

namespace {

const Database Shipped("devices");

template <class T> doctest::String failure(llvm::Expected<T> Result) {
  return Result ? "no error" : llvm::toString(Result.takeError()).c_str();
}

class Folder {
public:
  Folder() { REQUIRE(!llvm::sys::fs::createUniqueDirectory("d\u00e9vices test", Path)); }
  ~Folder() { (void)llvm::sys::fs::remove_directories(Path); }

  std::string path() const { return Path.str().str(); }
  std::string write(const std::string &Name, llvm::StringRef Text) const {
    const std::string File = path() + "/" + Name;
    REQUIRE(!llvm::sys::fs::create_directories(llvm::sys::path::parent_path(File)));
    std::error_code Problem;
    llvm::raw_fd_ostream(File, Problem) << Text;
    return File;
  }
  void plug(const std::string &Address, const char *Class, const char *Vendor,
            const char *Device) const {
    write(Address + "/class", Class);
    write(Address + "/vendor", Vendor);
    write(Address + "/device", Device);
  }

private:
  llvm::SmallString<64> Path;
};

llvm::Expected<Gpu> loadText(llvm::StringRef Text) {
  return Shipped.gpu(Folder().write("my.yaml", Text));
}

} // namespace

TEST_CASE("values are read as people write them") {
  using enum Dimension;
  auto Read = [](llvm::StringRef Text, Dimension Dim) {
    return llvm::cantFail(parseValue(Text, Dim));
  };
  CHECK(Read("24GB/s", ByteRate) == 24e9);
  CHECK(Read(" 24 gb/S ", ByteRate) == 24e9);
  CHECK(Read("1,500 GB/s", ByteRate) == 1.5e12);
  CHECK(Read("1,5 TB/s", ByteRate) == 1.5e12);
  CHECK(Read("1e6", Count) == 1e6);
  CHECK(Read("1,000,000", Count) == 1e6);
  CHECK(Read("50 MiB", Bytes) == 50 << 20);
  CHECK(Read("2.5E-1 s", Seconds) == 0.25);
  CHECK(Read("10 \u00b5s", Seconds) == doctest::Approx(1e-5).scale(0));
  CHECK(Read("50%", Share) == 0.5);
  CHECK(failure(parseValue("24 Gb/s", ByteRate)) == Contains("bits or bytes"));
  CHECK(failure(parseValue("24", ByteRate)) == Contains("needs a unit"));
  CHECK(failure(parseValue("24 GB", ByteRate)) == Contains("GB/s"));
  CHECK(failure(parseValue("1,00,0", Count)) == Contains("separators"));
  CHECK(failure(parseValue("1e999", Count)) == Contains("not a number"));
  CHECK(formatValue(2.934e12, ByteRate) == "2.93 TB/s");
}

TEST_CASE("every shipped entry is whole, and every figure has a source") {
  for (const auto Kind :
       {DescriptionKind::Gpu, DescriptionKind::Host, DescriptionKind::Toolchain}) {
    auto Entries = Shipped.list(Kind);
    REQUIRE_MESSAGE(static_cast<bool>(Entries), failure(std::move(Entries)));
    CHECK(Entries->size() >= 6);
    for (const Description &Entry : *Entries)
      for (const Figure &Figure : Entry.Figures)
        CHECK_MESSAGE(!Figure.From.Name.empty(), Entry.Name, " ", Figure.Key);
  }
}

TEST_CASE("the schema in the repository is the program's") {
  auto Saved = llvm::MemoryBuffer::getFile("devices/device.schema.json");
  REQUIRE(static_cast<bool>(Saved));
  CHECK_MESSAGE(((*Saved)->getBuffer() == deviceSchema()),
                "run: offload-estimate devices --schema -o devices/device.schema.json");
}

TEST_CASE("what was measured on one device is a guess for another") {
  auto KindOn = [](llvm::StringRef Name) {
    return llvm::cantFail(Shipped.describe(Name)).find("cost.f32.sqrt")->From.Kind;
  };
  CHECK(KindOn("H100-SXM") == SourceKind::Measured);
  CHECK(KindOn("mi100") == SourceKind::Estimated);
}

TEST_CASE("an unknown name suggests the nearest of its kind") {
  CHECK(failure(Shipped.gpu("h100_sxm5")) == Contains("did you mean 'h100-sxm'?"));
  CHECK(failure(Shipped.gpu("a100")) == Contains("'a100-40gb' or 'a100-80gb'"));
  CHECK(failure(Shipped.host("i5-9300")) == Contains("'i5-9300h'"));
  CHECK(failure(Shipped.gpu("grace")) == Contains("is a host, not a gpu"));
  CHECK(failure(Shipped.gpu("missing.yaml")) == Contains("missing.yaml: cannot read"));
}

TEST_CASE("a user's file extends a shipped one, however it was saved") {
  const Gpu Mine = llvm::cantFail(loadText("\xEF\xBB\xBF"
                                           "Extends: V100\r\nMemory:\r\n  Capacity: 32GB\r\n"));
  CHECK(Mine.About.Name == "my");
  CHECK(llvm::cantFail(loadText("extends: v100\rmemory:\r  capacity: 8GB\r")).Capacity == 8e9);
  CHECK(Mine.Capacity == 32e9);
  CHECK(Mine.Units == 80);
  CHECK(Mine.About.find("memory.capacity")->From.Kind == SourceKind::Estimated);
}

TEST_CASE("a file extends another beside it, but not itself") {
  const Folder Files;
  Files.write("base.yaml", "extends: t4\ncompute.units: 20\n");
  CHECK(llvm::cantFail(Shipped.gpu(Files.write("top.yaml", "extends: base.yaml\n"))).Units == 20);
  CHECK(failure(Shipped.gpu(Files.write("ring.yaml", "extends: ring.yaml\n"))) ==
        Contains("circle"));
}

TEST_CASE("a bad file is refused with its line and the cause") {
  auto Refusal = [](const char *Text) {
    return failure(loadText(std::string("extends: t4\n") + Text));
  };
  CHECK(
      Refusal("memory:\n  bandwith: 1 TB/s\n") ==
      Contains(
          "my.yaml:3: unknown key 'memory.bandwith' for a gpu; did you mean 'memory.bandwidth'?"));
  CHECK(Refusal("titel: x\n") == Contains(":2: unknown key 'titel'; did you mean 'title'?"));
  CHECK(Refusal("memory.bandwidth: 820 B/s\n") == Contains("not plausible"));
  CHECK(Refusal("memory.bandwidth: -1 GB/s\n") == Contains("not plausible"));
  CHECK(Refusal("memory.bandwidth: {value: 1,000 GB/s}\n") == Contains("quote the number"));
  CHECK(Refusal("memory.bandwidth: {value: 1 TB/s, source: sheet}\n") ==
        Contains("not under 'sources'"));
  CHECK(Refusal("compute: {fp32: 1 TFLOP/s, fp64: 2 TFLOP/s}\n") == Contains("cannot exceed"));
  CHECK(Refusal("compute.units: 1\ncompute: {units: 2}\n") == Contains("given twice"));
  CHECK(Refusal("format: 2\n") == Contains("format 2 is not known"));
  CHECK(Refusal("kind: host\n") == Contains("a host cannot extend a gpu"));
  CHECK(Refusal("memory: [\n") == Contains("my.yaml:3:"));
  CHECK(Refusal("memory: &a {b: *a}\n") == Contains("unknown key"));
  CHECK(failure(loadText("")) == Contains("not a device file"));
  CHECK(failure(loadText("name: bare\n")) == Contains("no value for compute.units, compute.clock"));
}

TEST_CASE("GPUs are found by PCI id, and one of several is never picked silently") {
  const Folder Bus;
  auto Resolve = [&](llvm::StringRef Choice) { return resolveGpu(Choice, Shipped, Bus.path()); };
  CHECK(failure(Resolve("auto")) == Contains("has no GPU"));

  const Folder Server;
  Server.plug("0000:03:00.0", "0x030000\n", "0x1a03\n", "0x2000\n"); // The board's console.
  Server.plug("0000:3b:00.0", "0x030200\n", "0x10de\n", "0x233b\n");
  Server.plug("0000:4c:00.0", "0x030200\n", "0x10de\n", "0x233b\n");
  CHECK(llvm::cantFail(resolveGpu("auto", Shipped, Server.path())) == "h200-nvl");

  Bus.plug("0000:00:02.0", "0x030000\n", "0x8086\n", "0x3e9b\n");
  Bus.plug("0000:00:1f.3", "0x040300\n", "0x8086\n", "0xa348\n"); // Sound.
  CHECK(llvm::cantFail(Resolve("auto")) == "uhd-630");

  Bus.plug("0000:3b:00.0", "0x030200\n", "0x10de\n", "0x2330\n");
  Bus.plug("0001:3b:00.0", "0x120000\n", "0x1002\n", "0x74a1\n");
  Bus.plug("0000:af:00.0", "0x030000\n", "0x1a03\n", "0x2000\n");
  CHECK(llvm::cantFail(detectGpus(Shipped, Bus.path())).size() == 4);
  CHECK(failure(Resolve("auto")) == Contains("0000:00:02.0 (uhd-630), 0000:3b:00.0 (h100-sxm)"));
  CHECK(llvm::cantFail(Resolve("3B:00.0")) == "h100-sxm");
  CHECK(llvm::cantFail(Resolve("00000000:3b:00.0")) == "h100-sxm");
  CHECK(llvm::cantFail(Resolve("0001:3b:00.0")) == "mi300x");
  CHECK(llvm::cantFail(Resolve("t4")) == "t4");
  CHECK(failure(Resolve("af:00.0")) == Contains("(1a03:2000) is not in the database"));
  CHECK(failure(Resolve("00:1f.3")) == Contains("no GPU at 00:1f.3"));
}
