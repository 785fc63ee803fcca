// Stands in for torch's CUDA or MPS library in a build that has neither.
//
// A block of device memory is a CPU storage under another name. An op is checked as the real device would check it, and
// then its CPU kernel runs on those storages. operators.py decides which ops come here, and with which traits.
#include <ATen/CPUGeneratorImpl.h>
#include <ATen/SparseTensorImpl.h>
#include <ATen/core/dispatch/Dispatcher.h>
#include <ATen/detail/CUDAHooksInterface.h>
#include <ATen/detail/MPSHooksInterface.h>
#include <c10/core/CPUAllocator.h>
#include <c10/core/CachingDeviceAllocator.h>
#include <c10/core/impl/DeviceGuardImplInterface.h>
#include <pthread.h>
#include <torch/library.h>

#include <chrono>
#include <map>

namespace {

using namespace c10;
using at::Tensor;

// The same bits as `Trait` in operators.py.
enum Trait {
  ONE_DEVICE = 1,  // Not even a 0-D operand may be on the host.
  HOST_INDICES = 2,
  ANY_DEVICES = 4,
  COPIES = 8,
  WAITS = 16,
  NO_INTEGERS = 32,
  NO_KERNEL = 64,
};

constexpr int MOST_DEVICES = 2;
constexpr int64_t MEMORY_BYTES = int64_t(16) << 30;

DeviceType kind = kCUDA;
int device_count = MOST_DEVICES;
thread_local DeviceIndex current_index = 0;
thread_local StreamId current_streams[MOST_DEVICES] = {};
bool is_started = false, is_bad_fork = false;
void (*on_stall)(const char*) = nullptr;

Device numbered(DeviceIndex index) { return Device(kind, index < 0 ? current_index : index); }

// Memory

std::mutex books;
int64_t bytes_held[MOST_DEVICES] = {}, most_bytes_held[MOST_DEVICES] = {};
auto& pinned_ranges = *new std::map<const char*, size_t, std::greater<>>();

struct Block {
  Storage host;
  DeviceIndex index;
  int64_t size;

  Block(Storage storage, DeviceIndex at) : host(std::move(storage)), index(at), size(host.nbytes()) { count(size); }
  ~Block() { count(-size); }
  static void release(void* block) { delete static_cast<Block*>(block); }

  void count(int64_t change) const {
    std::lock_guard lock(books);
    most_bytes_held[index] = std::max(most_bytes_held[index], bytes_held[index] += change);
  }
};

DataPtr claim(const Storage& host, Device device) {
  TORCH_CHECK(!is_bad_fork, "Cannot re-initialize CUDA in forked subprocess");
  TORCH_CHECK(device.index() < device_count, "CUDA error: invalid device ordinal");
  is_started = true;
  return {host.mutable_data(), new Block(host, device.index()), &Block::release, device};
}

struct Memory final : DeviceAllocator {
  DataPtr allocate(size_t size) override {
    return claim(Storage(Storage::use_byte_size_t(), size, GetCPUAllocator(), true), numbered(-1));
  }
  void copy_data(void* to, const void* from, size_t size) const override { default_copy_data(to, from, size); }
  bool initialized() override { return true; }
  void emptyCache(MempoolId_t) override {}
  void recordStream(const DataPtr&, Stream) override {}
  void resetAccumulatedStats(DeviceIndex) override {}
  void resetPeakStats(DeviceIndex index) override { most_bytes_held[index] = bytes_held[index]; }
  std::pair<size_t, size_t> getMemoryInfo(DeviceIndex index) override {
    return {MEMORY_BYTES - bytes_held[index], MEMORY_BYTES};
  }
  CachingDeviceAllocator::DeviceStats getDeviceStats(DeviceIndex index) override {
    CachingDeviceAllocator::DeviceStats stats;
    stats.allocated_bytes[0].current = bytes_held[index];
    stats.allocated_bytes[0].peak = most_bytes_held[index];
    stats.reserved_bytes = stats.allocated_bytes;
    return stats;
  }
};
auto* memory = new Memory();

struct PinnedMemory final : Allocator {
  DataPtr allocate(size_t size) override {
    auto* start = static_cast<char*>(GetCPUAllocator()->raw_allocate(size));
    std::lock_guard lock(books);
    pinned_ranges[start] = size;
    return {start, start, &release, kCPU};
  }
  void copy_data(void* to, const void* from, size_t size) const override { default_copy_data(to, from, size); }

  static void release(void* start) {
    std::lock_guard lock(books);
    pinned_ranges.erase(static_cast<char*>(start));
    GetCPUAllocator()->raw_deallocate(start);
  }
  static bool holds(const void* address) {
    std::lock_guard lock(books);
    auto range = pinned_ranges.lower_bound(static_cast<const char*>(address));
    return range != pinned_ranges.end() && address < range->first + range->second;
  }
};
auto* pinned_memory = new PinnedMemory();

// Devices, streams and events. All work is done by the time that its call returns.

struct Guard final : impl::DeviceGuardImplInterface {
  using Clock = std::chrono::steady_clock;

  DeviceType type() const override { return kind; }
  DeviceIndex deviceCount() const noexcept override { return device_count; }
  Device getDevice() const override { return numbered(-1); }
  void uncheckedSetDevice(Device device) const noexcept override { current_index = numbered(device.index()).index(); }
  void setDevice(Device device) const override {
    TORCH_CHECK(device.index() < device_count, "CUDA error: invalid device ordinal");
    uncheckedSetDevice(device);
  }
  Device exchangeDevice(Device device) const override {
    Device before = getDevice();
    setDevice(device);
    return before;
  }

  static Stream stream(Device device, StreamId id) { return Stream(Stream::UNSAFE, numbered(device.index()), id); }
  Stream getStream(Device on) const override { return stream(on, current_streams[numbered(on.index()).index()]); }
  Stream getDefaultStream(Device on) const override { return stream(on, 0); }
  Stream getStreamFromGlobalPool(Device on, bool) const override { return getNewStream(on, 0); }
  Stream getNewStream(Device on, int) const override {
    static std::atomic<StreamId> made;
    return stream(on, ++made);
  }
  Stream exchangeStream(Stream next) const override {
    return stream(next.device(), std::exchange(current_streams[next.device_index()], next.id()));
  }
  void* getStreamNativeHandle(const Stream of) const override { return reinterpret_cast<void*>(of.id()); }
  bool queryStream(const Stream&) const override { return true; }
  void synchronizeStream(const Stream&) const override {}
  void synchronizeDevice(const DeviceIndex) const override {}

  // An event's handle is the time at which it was recorded.
  void record(void** event, const Stream&, const DeviceIndex, const EventFlag) const override {
    *event = reinterpret_cast<void*>(std::chrono::nanoseconds(Clock::now().time_since_epoch()).count());
  }
  double elapsedTime(void* start, void* end, const DeviceIndex) const override {
    return (static_cast<char*>(end) - static_cast<char*>(start)) / 1e6;
  }
  void block(void*, const Stream&) const override {}
  bool queryEvent(void*) const override { return true; }
  void synchronizeEvent(void*) const override {}
};

// Random numbers come from a CPU engine, but not those that the same seed gives on the CPU.

struct Engine final : GeneratorImpl {
  static constexpr uint64_t SALT = 0x9e3779b9;
  at::Generator host = at::detail::createCPUGenerator();

  explicit Engine(Device on) : GeneratorImpl(on, DispatchKeySet(computeDispatchKey({}, kStrided, on))) { seed(); }
  void set_current_seed(uint64_t value) override { host.set_current_seed(value ^ SALT); }
  uint64_t current_seed() const override { return host.current_seed() ^ SALT; }
  uint64_t seed() override { return host.seed() ^ SALT; }
  void set_offset(uint64_t value) override { host.set_offset(value); }
  uint64_t get_offset() const override { return host.get_offset(); }
  void set_state(const TensorImpl& state) override { host.unsafeGetGeneratorImpl()->set_state(state); }
  intrusive_ptr<TensorImpl> get_state() const override { return host.unsafeGetGeneratorImpl()->get_state(); }
  Engine* clone_impl() const override {
    auto* twin = new Engine(device());
    twin->host = host.clone();
    return twin;
  }
};
auto* default_generators = new at::Generator[MOST_DEVICES];

template <class Interface>
struct Hooks : Interface {
  void init() const override {}
  bool isBuilt() const override { return true; }
  bool isAvailable() const override { return true; }
  bool hasPrimaryContext(DeviceIndex) const override { return true; }
  DeviceIndex deviceCount() const override { return device_count; }
  DeviceIndex getCurrentDevice() const override { return current_index; }
  bool isPinnedPtr(const void* address) const override { return PinnedMemory::holds(address); }
  Allocator* getPinnedMemoryAllocator() const override { return pinned_memory; }
  at::Generator getNewGenerator(DeviceIndex at) const override { return at::make_generator<Engine>(numbered(at)); }
  const at::Generator& getDefaultGenerator(DeviceIndex at) const override {
    return default_generators[numbered(at).index()];
  }
};

struct CudaHooks final : Hooks<at::CUDAHooksInterface> {
  bool hasCUDA() const override { return true; }
  Allocator* getCUDADeviceAllocator() const override { return memory; }
  Device getDeviceFromPtr(void*) const override { return numbered(-1); }
  double batchnormMinEpsilonCuDNN() const override { return 0; }
  void deviceSynchronize(DeviceIndex) const override {}
};

struct MpsHooks final : Hooks<at::MPSHooksInterface> {
  bool hasMPS() const override { return true; }
  bool isOnMacOSorNewer(unsigned, unsigned) const override { return true; }
  void deviceSynchronize() const override {}
};

// Ops

at::SparseTensorImpl* sparse(const Tensor& of) { return static_cast<at::SparseTensorImpl*>(of.unsafeGetTensorImpl()); }

void lay_out(const Tensor& tensor, const Tensor& like) {
  tensor.unsafeGetTensorImpl()->set_sizes_and_strides(like.sizes(), like.strides(), like.storage_offset());
}

// One call: its operands go down to the host, and its results and writes come back up.
class Call {
 public:
  std::optional<Device> device;

  Storage down(const Storage& storage) {
    auto* block = storage.data_ptr().cast_context<Block>(&Block::release);
    Storage host = block ? block->host
                         : Storage(Storage::use_byte_size_t(), storage.nbytes(), DataPtr(storage.mutable_data(), kCPU));
    storages_.emplace_back(storage, host);
    return host;
  }

  Tensor down(const Tensor& tensor) {
    for (const auto& [given, host] : tensors_) {
      if (given.is_same(tensor)) return host;
    }
    Tensor host = twin(tensor, kCPU);
    tensors_.emplace_back(tensor, host);
    return host;
  }

  // An operand on the host stays there, also as the result of a copy into it.
  Tensor keep(const Tensor& tensor) { return kept_.emplace_back(tensor); }

  Tensor up(const Tensor& result) {
    for (const Tensor& given : kept_) {
      if (given.is_same(result)) return given;
    }
    for (const auto& [given, host] : tensors_) {
      if (host.is_same(result)) return given;
    }
    bool is_wide = result.scalar_type() == kDouble || result.scalar_type() == kComplexDouble;
    TORCH_CHECK_TYPE(kind != kMPS || !is_wide, "Cannot convert a MPS Tensor to float64 dtype");
    return twin(result, *device);
  }

  // The kernel may have resized an operand, or given it other memory.
  void follow_changes(bool is_writing) {
    for (auto& [given, host] : storages_) {
      if (given.data() == host.data() && given.nbytes() == host.nbytes()) continue;
      given.set_data_ptr_noswap(claim(host, given.device()));
      given.set_nbytes(host.nbytes());
    }
    for (auto& [given, host] : tensors_) {
      if (given.is_sparse()) {
        if (is_writing) fill_sparse(given, host);
        continue;
      }
      if (Storage storage = up(host.storage()); !storage.is_alias_of(given.storage())) {
        given.unsafeGetTensorImpl()->set_storage_keep_dtype(storage);
      }
      bool is_same = given.sizes() == host.sizes() && given.strides() == host.strides();
      if (!is_same || given.storage_offset() != host.storage_offset()) lay_out(given, host);
    }
  }

 private:
  std::vector<std::pair<Storage, Storage>> storages_;
  std::vector<std::pair<Tensor, Tensor>> tensors_;
  std::vector<Tensor> kept_;

  Storage up(const Storage& result) {
    for (const auto& [given, host] : storages_) {
      if (host.is_alias_of(result)) return given;
    }
    Storage made(Storage::use_byte_size_t(), result.nbytes(), claim(result, *device), memory, true);
    storages_.emplace_back(made, result);
    return made;
  }

  // The same elements, in the same memory, on the other side.
  Tensor twin(const Tensor& tensor, Device side) {
    DispatchKeySet keys(computeDispatchKey(tensor.scalar_type(), tensor.layout(), side));
    if (tensor.is_sparse()) {
      OptionalDeviceGuard guard(side);
      Tensor made = at::detail::make_tensor<at::SparseTensorImpl>(keys, tensor.dtype());
      fill_sparse(made, tensor);
      return made;
    }
    Storage storage = side.is_cpu() ? down(tensor.storage()) : up(tensor.storage());
    Tensor made = at::detail::make_tensor<TensorImpl>(std::move(storage), keys, tensor.dtype());
    lay_out(made, tensor);
    made._set_conj(tensor.is_conj());
    made._set_neg(tensor.is_neg());
    return made;
  }

  void fill_sparse(const Tensor& tensor, const Tensor& like) {
    auto *to = sparse(tensor), *from = sparse(like);
    to->raw_resize_(from->sparse_dim(), from->dense_dim(), like.sizes());
    to->set_indices_and_values_unsafe(twin(from->indices(), tensor.device()), twin(from->values(), tensor.device()));
    to->set_coalesced(from->coalesced());
  }
};

template <class Change>
void each_tensor(IValue& value, Change change) {
  if (value.isTensor()) {
    if (value.toTensor().defined()) value = change(value.toTensor());
  } else if (value.isTensorList() || value.isOptionalTensorList()) {
    auto items = value.toList().copy();
    for (size_t at = 0; at < items.size(); at++) {
      IValue item = items.get(at);
      each_tensor(item, change);
      items.set(at, item);
    }
    value = items;
  }
}

auto& traits_of = *new std::unordered_map<OperatorName, int>();

void run_on_host(const OperatorHandle& op, torch::jit::Stack* stack) {
  const auto& parameters = op.schema().arguments();
  const std::string& name = op.schema().name();
  const int traits = traits_of.at(op.operator_name());
  TORCH_CHECK_NOT_IMPLEMENTED(!(traits & NO_KERNEL), "The operator '", name, "' is not implemented for ", kind);
  const size_t first = stack->size() - parameters.size();
  Call call;
  bool waits = traits & WAITS, blocks = true, has_mask = false, has_number = false, is_mixed = false, is_sparse = false;
  IValue* generator = nullptr;

  for (size_t at = 0; at < parameters.size(); at++) {
    IValue& value = (*stack)[first + at];
    const Argument& parameter = parameters[at];
    const bool is_index = (traits & HOST_INDICES) && parameter.name() == "indices";
    const bool is_written = parameter.alias_info() && parameter.alias_info()->isWrite();
    each_tensor(value, [&](const Tensor& tensor) {
      is_sparse |= tensor.is_sparse();
      if (tensor.device().type() != kind) {
        bool is_number = tensor.dim() == 0 && !is_written && !(traits & ONE_DEVICE);
        waits |= is_index || (traits & COPIES);
        has_number |= is_number;
        is_mixed |= !is_index && !is_number;
        return call.keep(tensor);
      }
      has_mask |= is_index && tensor.scalar_type() == kBool;
      is_mixed |= call.device.value_or(tensor.device()) != tensor.device();
      call.device = call.device.value_or(tensor.device());
      bool is_refused = (traits & NO_INTEGERS) && isIntegralType(tensor.scalar_type(), true);
      TORCH_CHECK_NOT_IMPLEMENTED(!is_refused, '"', name, "\" not implemented for '", tensor.scalar_type(), "'");
      return call.down(tensor);
    });
    if (value.isStorage() && value.toStorage().device_type() == kind) {
      value = call.down(value.toStorage());
    } else if (value.isDevice() && value.toDevice().type() == kind) {
      call.device = numbered(value.toDevice().index());
      value = Device(kCPU);
    } else if (parameter.name() == "generator") {
      generator = &value;
    } else if (parameter.name() == "non_blocking") {
      blocks = !value.toBool();
    } else if (parameter.name() == "layout" && !value.isNone()) {
      is_sparse |= value.toLayout() == kSparse;
    } else if (parameter.name() == "repeats" && parameters.back().name() == "output_size") {
      waits = stack->back().isNone();
    }
  }
  TORCH_CHECK(
      !is_mixed || (traits & (ANY_DEVICES | COPIES)),
      "Expected all tensors to be on the same device, but found at least two devices in ", name);
  if (generator) {
    auto used = generator->isNone() ? default_generators[call.device.value_or(numbered(-1)).index()]
                                    : generator->toGenerator();
    TORCH_CHECK(call.device && used.device().type() == kind, "The generator of ", name, " is on another device");
    *generator = used.get<Engine>()->host;
  }
  call.device = call.device.value_or(numbered(-1));
  waits |= has_mask && !has_number;  // A number is written through a mask without counting its entries.
  if (waits && blocks && on_stall) on_stall(name.c_str());

  impl::ExcludeDispatchKeyGuard below_autograd(autograd_dispatch_keyset_with_ADInplaceOrView);
  op.redispatchBoxed(DispatchKeySet(is_sparse ? DispatchKey::SparseCPU : DispatchKey::CPU), stack);
  call.follow_changes(op.schema().is_mutable());
  for (size_t at = first; at < stack->size(); at++) {
    each_tensor((*stack)[at], [&](const Tensor& result) { return call.up(result); });
  }
}

}  // namespace

extern "C" {

// Before torch first asks for its hooks, which it does on import.
void pretend_start(bool is_mps) {
  kind = is_mps ? kMPS : kCUDA;
  device_count = is_mps ? 1 : MOST_DEVICES;
  if (is_mps) {
    at::MPSHooksRegistry()->Register("MPSHooks", [] { return std::make_unique<MpsHooks>(); });
  } else {
    at::CUDAHooksRegistry()->Register("CUDAHooks", [](at::CUDAHooksArgs) { return std::make_unique<CudaHooks>(); });
  }
  impl::registerDeviceGuard(kind, new Guard());
  SetAllocator(kind, memory);
  pthread_atfork([] { books.lock(); }, [] { books.unlock(); }, [] { books.unlock(), is_bad_fork = is_started; });
}

void pretend_add_op(const char* name, const char* overload, int traits, bool is_sparse) {
  static auto* library = new torch::Library(torch::Library::IMPL, "aten", std::nullopt, __FILE__, __LINE__);
  OperatorName full(std::string("aten::") + name, overload);
  traits_of[full] |= traits;
  auto key = is_sparse ? (kind == kMPS ? DispatchKey::SparseMPS : DispatchKey::SparseCUDA)
                       : (kind == kMPS ? DispatchKey::MPS : DispatchKey::CUDA);
  library->impl(toString(full).c_str(), torch::dispatch(key, torch::CppFunction::makeFromBoxedFunction<&run_on_host>()));
}

void pretend_use_generator(GeneratorImpl* generator) {
  default_generators[generator->device().index()] = at::Generator(intrusive_ptr<GeneratorImpl>::reclaim_copy(generator));
}

void pretend_watch(void (*report)(const char*)) { on_stall = report; }

bool pretend_is_bad_fork() { return is_bad_fork; }
}
