// Command relay passes TCP connections on to a port on loopback, with a delay or while timing SCSI commands.
// It prints "port N", the port that it listens on.
package main

import (
	"bufio"
	"encoding/binary"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"slices"
	"sync"
	"time"
)

// A sender has no more than this unacknowledged, as with Linux's default net.ipv4.tcp_wmem.
const windowBytes = 4 << 20

var (
	to       = flag.Int("to", 0, "the server's port")
	delay    = flag.Duration("delay", 0, "each way")
	timeScsi = flag.Bool("time-scsi", false, `after each iSCSI connection, print "times P50 P99" in ms`)

	buffers = sync.Pool{New: func() any { return new([256 << 10]byte) }}
)

func main() {
	flag.Parse()
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("port", listener.Addr().(*net.TCPAddr).Port)
	for {
		client, err := listener.AcceptTCP()
		if err != nil {
			log.Fatal(err)
		}
		go serve(client)
	}
}

func serve(client *net.TCPConn) {
	defer client.Close()
	time.Sleep(2 * *delay)
	server, err := net.DialTCP("tcp", nil, &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1), Port: *to})
	if err != nil {
		log.Print(err)
		return
	}
	defer server.Close()
	pass := passLate
	if *timeScsi {
		timer := &commandTimer{began: map[uint32]time.Time{}}
		defer timer.print()
		pass = timer.pass
	}
	done := make(chan struct{})
	go func() {
		pass(client, server)
		server.CloseWrite()
		close(done)
	}()
	pass(server, client)
	client.CloseWrite()
	<-done
}

// passLate delivers each byte one delay after it was sent, and frees its room in the window after two.
func passLate(from, to *net.TCPConn) {
	type piece struct {
		buffer *[256 << 10]byte
		length int
		due    time.Time
	}
	pieces := make(chan piece, 4096)
	delivered := make(chan piece, 2*4096)
	go func() {
		defer close(pieces)
		for inFlight, count := 0, 0; ; count++ {
			for inFlight >= windowBytes || count >= cap(pieces) {
				oldest := <-delivered
				time.Sleep(time.Until(oldest.due))
				inFlight -= oldest.length
				count--
			}
			buffer := buffers.Get().(*[256 << 10]byte)
			length, err := from.Read(buffer[:min(len(buffer), windowBytes-inFlight)])
			if err != nil {
				return
			}
			inFlight += length
			pieces <- piece{buffer, length, time.Now().Add(*delay)}
		}
	}()
	for each := range pieces {
		time.Sleep(time.Until(each.due))
		if _, err := to.Write(each.buffer[:each.length]); err != nil {
			from.Close()
		}
		buffers.Put(each.buffer)
		delivered <- piece{length: each.length, due: time.Now().Add(*delay)}
	}
}

// commandTimer times each command from its header to that of its status. It expects no digests.
type commandTimer struct {
	sync.Mutex
	began map[uint32]time.Time
	times []time.Duration
}

func (timer *commandTimer) pass(from, to *net.TCPConn) {
	// RFC 7143, 11.2 and 11.7.
	const command, response, dataIn, hasStatus = 0x01, 0x21, 0x25, 0x01
	stream := bufio.NewReaderSize(io.TeeReader(from, to), 256<<10)
	var header [48]byte
	for {
		if _, err := io.ReadFull(stream, header[:]); err != nil {
			return
		}
		opcode, task := header[0]&0x3f, binary.BigEndian.Uint32(header[16:])
		timer.Lock()
		if opcode == command {
			timer.began[task] = time.Now()
		} else if began, known := timer.began[task]; known && (opcode == response || opcode == dataIn && header[1]&hasStatus != 0) {
			timer.times = append(timer.times, time.Since(began))
			delete(timer.began, task)
		}
		timer.Unlock()
		dataBytes := int(binary.BigEndian.Uint32(header[4:]) & 0xffffff)
		stream.Discard(4*int(header[4]) + (dataBytes+3)&^3)
	}
}

func (timer *commandTimer) print() {
	if count := len(timer.times); count > 0 {
		slices.Sort(timer.times)
		fmt.Println("times", timer.times[count/2].Seconds()*1e3, timer.times[count*99/100].Seconds()*1e3)
	}
}
