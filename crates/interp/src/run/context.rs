//! What an operation can see and do while it runs.

use lanestep_bits::Bits;
use lanestep_target::address::{self, PRIVATE_BUFFERS, PRIVATE_FRAME};
use lanestep_target::address::{BLOCKS, GLOBALS};
use lanestep_target::{Address, Grid, Scalar, Space};
use smallvec::smallvec;

use super::memory::{Area, Place};
use super::objects::Alloca;
use super::race::Accessor;
use super::thread::Thread;
use super::{Bytes, Hidden, World};
use crate::prepare::{Slot, Step};
use crate::value::{Doubt, Set};
use crate::{Ending, GlobalImage, Lane, Limits, Stop, StopKind};

/// The most that one alloca may hold.
const MAX_ALLOCA_BYTES: u64 = 1 << 24;
/// The dispatch packet, the queue and the kernel's arguments, which are read-only.
const LAUNCH_PAGES: std::ops::Range<u64> = address::DISPATCH_PACKET..address::KERNEL_ARGUMENTS + (1 << 16);

/// One work-item at one step.
pub(crate) struct Context<'c, 'w> {
    pub(super) world: &'c mut World<'w>,
    pub(super) is_atomic: bool,
    pub(super) registers: &'c [Lane],
    pub(super) operands: &'c [Slot],
    pub(super) item: u32,
    pub(super) line: u32,
    /// The pointers that a list of the function's unnamed arguments starts with, if it was given any.
    pub variadic: &'c [Lane],
    /// The leaves of the result so far.
    pub result: &'c mut Vec<Lane>,
}

impl<'c, 'w> Context<'c, 'w> {
    /// The leaves of an operand. Metadata operands are not counted.
    #[inline]
    pub fn operand(&self, index: usize) -> &'c [Lane] {
        &self.registers[self.operands[index].range()]
    }

    #[inline]
    pub fn scalar(&self, index: usize) -> &'c Lane {
        &self.operand(index)[0]
    }

    /// A scalar operand without which the run cannot go on.
    pub fn known(&self, index: usize) -> Result<&'c Bits, Stop> {
        self.scalar(index).exact().ok_or(Stop::ambiguous("an operand that steers the run is left open"))
    }

    /// Adds a leaf to the result.
    #[inline]
    pub fn push(&mut self, lane: Lane) {
        self.result.push(lane);
    }

    pub fn hidden(&mut self) -> &mut Hidden {
        &mut self.world.hidden
    }

    pub fn is_alone(&self) -> bool {
        self.world.is_alone
    }

    pub fn grid(&self) -> &'w Grid {
        self.world.launch.grid
    }

    /// The work-item's index in the grid.
    pub fn item(&mut self) -> u32 {
        self.world.is_individual = true;
        self.item
    }

    /// Its lane in its wave.
    pub fn lane(&mut self) -> u32 {
        let item = self.item();
        self.world.lanes.stand_in.unwrap_or(self.grid().lane_of(item))
    }

    /// Whether it runs only for the sake of others in its quad.
    pub fn is_helper(&self) -> bool {
        self.world.is_helper(self.item)
    }

    pub fn implicit_arguments(&self) -> u64 {
        self.world.host.implicit_arguments()
    }

    /// A pointer of `width` bits to fresh, undefined bytes.
    pub fn allocate(&mut self, size: u64, align: u64, width: u32) -> Result<Lane, Stop> {
        if size > MAX_ALLOCA_BYTES {
            return Err(Stop::new(StopKind::Limit, "an alloca of more than 16 MB"));
        }
        let (object, line, item) = (self.world.allocas.len() as u32, self.line, self.item);
        self.world.allocas.push(Alloca { size, align, line, item, is_dynamic: false, is_live: true, writer: None });
        self.world.memory.alloca_lines.push(Vec::new());
        let doubt = Doubt::Frame { object, align_log2: align.max(1).ilog2().min(27) as u8 };
        Ok(Lane::new(Bits::from_u64(width, self.world.program.platform.base + address::STACK_BOTTOM), doubt))
    }

    /// Whether the run has saved the stack, after which any alloca may end with a restore.
    pub fn is_stack_saved(&self) -> bool {
        self.world.saved_stack.is_some()
    }

    pub fn make_dynamic(&mut self, pointer: &Lane) {
        pointer.alloca().into_iter().for_each(|(id, _)| self.world.allocas[id as usize].is_dynamic = true);
    }

    pub fn save_stack(&mut self) {
        self.world.saved_stack.get_or_insert(self.world.allocas.len());
    }

    /// Which save is restored is not known, so this ends every alloca that any restore could.
    pub fn restore_stack(&mut self) {
        let first = self.world.saved_stack.unwrap_or(0).max(self.world.allocas.len().saturating_sub(1024));
        self.world.end_allocas(self.item, first, |alloca| alloca.is_dynamic);
    }

    /// Starts or ends the lifetime of an alloca, whose bytes are undefined after either.
    pub fn set_lifetime(&mut self, pointer: &Lane, is_live: bool) {
        if let Some((id, 0)) = pointer.alloca() {
            self.world.allocas[id as usize].is_live = is_live;
            self.world.renew_alloca(id, None);
        }
    }

    /// Adds a leaf to the result that is one of those that `lane` allows, and the same for all its uses.
    pub fn push_frozen(&mut self, lane: &Lane) {
        if !lane.is_poison() && !matches!(lane.set(), Some(Set::Undef(_))) {
            return self.push(lane.clone());
        }
        let open = Lane::masked(lane, lane.free_bits());
        let chosen = self.world.host.frozen(self.world.frozen.len()).filter(|bits| bits.width() == lane.width());
        self.world.is_individual = true;
        self.world.frozen.push(open.clone());
        self.push(chosen.filter(|bits| open.allows(bits)).map_or(open, Lane::from));
    }

    /// What to fail with so that the run ends here, and is compared.
    pub fn end_run(&mut self, ending: Ending) -> Stop {
        self.world.ending = ending;
        Stop::new(StopKind::Race, "one work-item stops the others")
    }

    /// Notes the bytes that `limits` promise behind a pointer, and `size` at least.
    pub fn note_dereferenceable(&mut self, pointer: &Lane, scalar: Scalar, limits: &Limits, size: u64) {
        let size = size.max(limits.dereferenceable);
        if let Scalar::Pointer { address_space, bits: ..=64 } = scalar
            && size > 0
            && pointer.exact().is_some_and(|bits| !bits.is_zero())
        {
            let address = self.resolve(pointer.to_u64(), address_space);
            self.world.note_readable(address, size, limits.align.unwrap_or(1), self.world.owner_of(pointer));
        }
    }

    /// Checks that `size` bytes can be accessed through a pointer into an address space, and finds them.
    pub fn locate(&mut self, pointer: &Lane, space: u32, size: u64, align: u64) -> Result<Place, Stop> {
        if pointer.width() > 64 {
            return self.locate_fat(pointer, space, size, align);
        }
        let fits = |offset: u64, room: u64| offset.checked_add(size).is_some_and(|end| end <= room);
        let global = match pointer.doubt {
            Doubt::Frame { object, .. } => {
                let offset = u64::from((pointer.to_u64() as u32).wrapping_sub(address::STACK_BOTTOM as u32));
                return match (
                    fits(offset, self.world.allocas[object as usize].size),
                    offset.is_multiple_of(align.max(1)),
                ) {
                    (false, _) => Err(Stop::undefined("access outside an alloca")),
                    (_, false) => Err(Stop::undefined("misaligned access to an alloca")),
                    _ => Ok(Place::new(Area::Frame(object), offset)),
                };
            }
            Doubt::Global(id) if self.world.object_index(id).is_some() => None,
            Doubt::Global(id) => Some(self.world.program.globals.get(lanestep_ir::GlobalId(id))),
            Doubt::None => None,
            _ => return Err(Stop::undefined("access through an undefined pointer")),
        };
        let address = self.resolve(pointer.to_u64(), space);
        let global = global.or_else(|| self.global_at(address));
        let is_valid = match global {
            Some(global) => fits(address.offset.wrapping_sub(global.address), global.size + global.spare),
            None if matches!(space, 1 | 4) && address.offset < address::NULL_GUARD => self.world.program.uses_null(),
            None => self.is_outside_memory(address, size),
        };
        if !is_valid || matches!(address.space, Space::Local(_)) && !fits(address.offset, self.world.program.lds_size) {
            return Err(Stop::undefined(if global.is_some() {
                "access outside a global"
            } else {
                "access to an invalid address"
            }));
        }
        if !address.offset.is_multiple_of(align.max(1)) {
            return Err(Stop::new(StopKind::Misaligned { address, align }, "misaligned access"));
        }
        let owner = self.world.owner_of(pointer);
        match global {
            Some(global) if fits(address.offset.wrapping_sub(global.address), global.size) => {
                self.world.note_readable(Address::new(address.space, global.address), global.size, global.align, None)
            }
            _ => self.world.note_readable(address, size, align, owner),
        }
        let mut place = Place::new(Area::Outside(address.space), address.offset);
        place.owner = owner;
        place.is_constant = global.is_some_and(|global| global.constant) || LAUNCH_PAGES.contains(&address.offset);
        place.is_invariant = place.is_constant
            || global.is_some_and(|global| global.is_fixed)
            || self.world.program.platform.has_segments && matches!(space, 4 | 6)
            || owner.and_then(|owner| self.world.object(owner.id)).is_some_and(|object| object.is_read_only);
        Ok(place)
    }

    fn resolve(&mut self, pointer: u64, space: u32) -> Address {
        let program = self.world.program;
        let address = match if program.platform.has_segments { space } else { 1 } {
            0 => Address::flat(pointer, self.grid().group_of(self.item), self.item),
            2 => Address::new(Space::Region, pointer),
            3 => Address::new(Space::Local(self.grid().group_of(self.item)), pointer),
            5 => Address::new(Space::Private(self.item), pointer),
            6 => Address::global(program.constant_high_bits << 32 | pointer),
            _ => Address::global(pointer),
        };
        self.world.is_individual |= matches!(address.space, Space::Private(_));
        address
    }

    fn global_at(&self, address: Address) -> Option<&'w GlobalImage> {
        let in_map = address::in_map(address.offset);
        if address.space != Space::Global || !(address::GLOBALS..address::BUFFERS).contains(&in_map) {
            return None;
        }
        self.world.program.globals.last_from(address.offset)
    }

    /// Whether the bytes could belong to the caller, rather than to code, the stack or nobody.
    fn is_outside_memory(&self, address: Address, size: u64) -> bool {
        let within = |start: u64, end: u64| {
            address.offset >= start && address.offset.checked_add(size).is_some_and(|last| last <= end)
        };
        let (base, top) = (self.world.program.platform.base, self.world.program.platform.address_limit);
        match address.space {
            Space::Global if self.world.program.has_memory_at_null && within(0, address::NULL_GUARD) => true,
            Space::Global if base != 0 && within(base, base + address::STACK_TOP) => false,
            Space::Global => within(address::BUFFERS, address::STACK_BOTTOM) || within(address::STACK_TOP, top),
            Space::Private(_) => within(PRIVATE_BUFFERS, PRIVATE_FRAME),
            Space::Local(_) | Space::Region => within(0, 1 << 16),
            Space::Supplied(_) => false,
        }
    }

    fn accessor(&self) -> Accessor {
        let first_of_wave = self.item - self.grid().lane_of(self.item);
        Accessor { item: self.item, first_of_wave, is_atomic: self.is_atomic }
    }

    /// Reads a scalar from a place that [`Context::locate`] has approved.
    pub fn read(&mut self, place: Place, scalar: Scalar, limits: &Limits) -> Result<Lane, Stop> {
        let (width, size) = (scalar.bits(), scalar.bits().div_ceil(8) as usize);
        if place.is_out_of_range {
            return Ok(Lane::int(width, 0));
        }
        let accessor = self.accessor();
        self.note_plain(place, size as u64, false)?;
        let fresh = match place.area {
            _ if self.world.writer_of(place).is_some() => None,
            Area::Outside(space) if self.global_at(Address::new(space, place.offset)).is_none() => {
                let World { memory, host, .. } = self.world;
                let address = Address::new(space, place.offset);
                memory.read_fresh(place, size, accessor, |bytes| host.read(address, scalar, limits, bytes))?
            }
            _ => None,
        };
        let lane = match fresh {
            Some(lane) => lane,
            None => self.supply(place, scalar, limits).and_then(|()| self.world.memory.read(place, size, accessor))?,
        };
        // An initializer keeps only the bits of a `blockaddress`.
        if self.world.program.notes.has_indirect_branch
            && matches!(scalar, Scalar::Pointer { .. })
            && lane.exact().is_some_and(|bits| (BLOCKS..GLOBALS).contains(&address::in_map(bits.to_u64())))
        {
            return Ok(Lane::block_address(lane.bits().clone()));
        }
        if width.is_multiple_of(8) {
            return Ok(lane);
        }
        // Only a store of the same type defines such a load, and back ends rely on it having cleared the spare bits.
        Ok(if lane.active_bits() > width { Lane::any(width) } else { lane.field(0, width) })
    }

    /// Gets the bytes of a scalar that the run has not seen yet, unless they are undefined.
    fn supply(&mut self, place: Place, scalar: Scalar, limits: &Limits) -> Result<(), Stop> {
        let (writer, size) = (self.world.writer_of(place), scalar.bits().div_ceil(8) as usize);
        if writer.is_none() && place.address().is_none() {
            return Ok(());
        }
        let missing = self.world.memory.count_missing(place, size);
        if missing == 0 {
            return Ok(());
        }
        if missing < size {
            return (0..size as u64).try_for_each(|at| self.supply(place.plus(at), Scalar::Int(8), Limits::NONE));
        }
        let bytes = match (writer, place.address()) {
            (Some(call), _) => self.world.left_by(call, place, scalar, limits),
            (None, Some(address)) => self.initial(address, scalar, limits),
            (None, None) => return Ok(()),
        };
        self.world.memory.supply(place, &bytes)
    }

    /// What a scalar held when the function was called.
    fn initial(&mut self, address: Address, scalar: Scalar, limits: &Limits) -> Bytes {
        let mut bytes: Bytes = smallvec![0; scalar.bits().div_ceil(8) as usize];
        match self.global_at(address).and_then(|global| Some((global, global.bytes.as_ref()?))) {
            Some((global, initializer)) => {
                let rest = initializer.get((address.offset - global.address) as usize..).unwrap_or_default();
                bytes.iter_mut().zip(rest).for_each(|(to, from)| *to = *from);
                if !global.is_fixed {
                    self.world.host.read_initialised(address, scalar, limits, &mut bytes);
                }
            }
            None => self.world.host.read(address, scalar, limits, &mut bytes),
        }
        bytes
    }

    /// Writes a scalar to a place that [`Context::locate`] has approved.
    pub fn write(&mut self, place: Place, lane: &Lane) -> Result<(), Stop> {
        if place.is_out_of_range {
            return Ok(());
        }
        if place.is_constant {
            return Err(Stop::undefined("store to constant memory"));
        }
        let accessor = self.accessor();
        self.note_plain(place, lane.width().div_ceil(8).into(), true)?;
        match lane.width() % 8 {
            0 => self.world.memory.write(place, lane, accessor),
            _ => self.world.memory.write(place, &lane.in_whole_bytes(), accessor),
        }
    }

    /// Copies bytes with all that is known about them, as if through a buffer.
    pub fn copy(&mut self, to: Place, from: Place, size: u64) -> Result<(), Stop> {
        self.charge_for_bytes(size)?;
        let (mut pieces, mut done) = (Vec::new(), 0);
        while done < size {
            let length = self.world.memory.scalar_size_at(from.plus(done)).min(size - done);
            pieces.push((done, self.read(from.plus(done), Scalar::Int(8 * length as u32), Limits::NONE)?));
            done += length;
        }
        pieces.iter().try_for_each(|(offset, lane)| self.write(to.plus(*offset), lane))
    }

    /// Counts work towards the step limit.
    pub fn charge(&mut self, steps: u64) -> Result<(), Stop> {
        self.world.count_step(steps)
    }

    /// Counts a step for each byte of a block, unless no number of steps would do.
    pub fn charge_for_bytes(&mut self, size: u64) -> Result<(), Stop> {
        if size > super::memory::MAX_BYTES {
            Err(Stop::new(StopKind::Limit, Stop::MEMORY_LIMIT))
        } else {
            self.charge(size)
        }
    }

    /// Loads one scalar through a pointer into an address space.
    pub fn load(&mut self, pointer: &Lane, space: u32, scalar: Scalar, align: u64) -> Result<Lane, Stop> {
        let place = self.locate(pointer, space, scalar.bits().div_ceil(8).into(), align)?;
        self.read(place, scalar, Limits::NONE)
    }

    pub fn store(&mut self, pointer: &Lane, space: u32, lane: &Lane, align: u64) -> Result<(), Stop> {
        let place = self.locate(pointer, space, lane.width().div_ceil(8).into(), align)?;
        self.write(place, lane)
    }
}

/// The lanes of a wave that run a convergent operation together.
pub(crate) struct Wave<'a> {
    /// 32 or 64.
    pub size: u32,
    /// A bit for each lane that takes part.
    pub active: u64,
    operands: &'a [Slot],
    registers: [Option<&'a [Lane]>; 64],
}

impl<'a> Wave<'a> {
    pub(super) fn new<'t: 'a>(grid: &Grid, step: &'a Step, members: impl Iterator<Item = &'a Thread<'t>>) -> Self {
        let mut wave = Self { size: grid.wave_size, active: 0, operands: &step.operands, registers: [None; 64] };
        for thread in members {
            wave.active |= 1 << thread.lane;
            wave.registers[thread.lane as usize] = Some(&thread.frame().registers);
        }
        wave
    }

    /// The leaves of an operand in a lane; `None` if that lane takes no part.
    pub fn operand(&self, lane: u32, index: usize) -> Option<&'a [Lane]> {
        Some(&(*self.registers.get(lane as usize)?)?[self.operands.get(index)?.range()])
    }
}
