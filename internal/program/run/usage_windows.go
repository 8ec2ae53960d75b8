package run

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// accounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION. Times are in units of 100 ns.
type accounting struct {
	user, kernel, _, _ int64
	_, _, active, _    uint32
}

// processList is JOBOBJECT_BASIC_PROCESS_ID_LIST.
type processList struct {
	_, count uint32
	ids      [MaxProcesses + 1]uintptr
}

// memoryCounters is PROCESS_MEMORY_COUNTERS.
type memoryCounters struct {
	size, _                    uint32
	peakWorkingSet, workingSet uintptr
	_                          [6]uintptr
}

// members are the processes of a job. Each is held open, so that its peak can still be read once it has
// ended. The job's own figure for memory will not do, since it counts what was never touched.
type members struct {
	memoryInfo *windows.LazyProc
	handles    map[uint32]windows.Handle
}

// measure gives the CPU time of a job, and as its memory the sum of its working sets, or the peak of any one.
func (m members) measure(job windows.Handle) usage {
	var times accounting
	var list processList
	// These fail only for a bad handle, or with more processes than a run may have.
	_ = windows.QueryInformationJobObject(job, windows.JobObjectBasicAccountingInformation, uintptr(unsafe.Pointer(&times)), uint32(unsafe.Sizeof(times)), nil)
	_ = windows.QueryInformationJobObject(job, windows.JobObjectBasicProcessIdList, uintptr(unsafe.Pointer(&list)), uint32(unsafe.Sizeof(list)), nil)
	alive := map[uint32]bool{}
	for _, listed := range list.ids[:min(int(list.count), len(list.ids))] {
		id := uint32(listed)
		if alive[id] = true; m.handles[id] == 0 {
			if handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, id); err == nil {
				m.handles[id] = handle
			}
		}
	}
	var sum, peak uintptr
	for id, handle := range m.handles {
		memory := m.counters(handle)
		if peak = max(peak, memory.peakWorkingSet); alive[id] {
			sum += memory.workingSet
		} else {
			_ = windows.CloseHandle(handle)
			delete(m.handles, id)
		}
	}
	return usage{cpu: time.Duration(times.user+times.kernel) * 100, memory: int64(max(sum, peak)), processes: int(times.active)}
}

func (m members) counters(process windows.Handle) memoryCounters {
	memory := memoryCounters{size: uint32(unsafe.Sizeof(memoryCounters{}))}
	_, _, _ = m.memoryInfo.Call(uintptr(process), uintptr(unsafe.Pointer(&memory)), uintptr(memory.size)) // A failure leaves zeros.
	return memory
}

func (m members) close() {
	for _, handle := range m.handles {
		_ = windows.CloseHandle(handle)
	}
}
