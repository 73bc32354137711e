// Command s3jobs runs one job of a fixed size against an S3 endpoint, for benchmarks/load.
//
//	go build -o s3jobs s3jobs.go s3client.go
//	s3jobs -job put -count 1000
//
// Its variables are those of s3load. Nothing is retried: a refusal, an error or a wrong byte ends
// the run with status 1.
package main

import (
	"encoding/xml"
	"flag"
	"fmt"
	"io"
	"math/rand"
	"net"
	"net/http"
	"net/url"
	"sort"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"time"
)

const (
	bucket        = "/s3jobs"
	partBytes     = 5 << 20
	downloadBytes = 8 << 20
	smallWorkers  = 128
	// Content n is pool[n%shifts:], so neighbours differ without costing the client anything.
	shifts = 4093
)

var (
	job   = flag.String("job", "", "put, list, pages, get, parts, connections or slow-readers")
	count = flag.Int("count", 0, "objects in all, parts, connections or readers")
	from  = flag.Int("from", 0, "for put: how many of the objects are there already")
	size  = flag.Int("size", 4096, "bytes in each object of put, get and connections")

	pool = make([]byte, downloadBytes+shifts)
)

func main() {
	flag.Parse()
	run := map[string]func(){
		"put": put, "list": list, "pages": pages, "get": get, "parts": parts, "connections": connections, "slow-readers": slowReaders,
	}[*job]
	if run == nil || *count < 1 || *from < 0 || *size < 1 || *size > downloadBytes {
		fail("give a -job, a -count of 1 or more, and a -size of 1 to %d", downloadBytes)
	}
	rand.New(rand.NewSource(1)).Read(pool)
	if response := send("PUT", bucket, nil, ""); response.StatusCode != http.StatusConflict {
		expect(response, nil, nil)
	}
	run()
}

func content(n, length int) []byte { return pool[n%shifts:][:length] }

// Neighbouring numbers lie in different folders, so the catalog does not grow only at its end.
func object(n int) string { return fmt.Sprintf("%s/objects/%03d/%d", bucket, n%1000, n) }

func put() {
	each(*count-*from, smallWorkers, func(n int, _ []byte) {
		expect(send("PUT", object(*from+n), content(*from+n, *size), ""), nil, nil)
	})
}

// get reads every tenth object, scattered over all folders.
func get() {
	each(*count/10, smallWorkers, func(tenth int, scratch []byte) {
		n := 10*tenth + rand.Intn(10)
		expect(send("GET", object(n), nil, ""), content(n, *size), scratch)
	})
}

func list() {
	listed := 0
	for token := ""; ; {
		var page struct {
			KeyCount              int
			NextContinuationToken string
		}
		decode(send("GET", bucket+"?"+token+"list-type=2&prefix=objects%2F", nil, ""), &page)
		listed += page.KeyCount
		if page.NextContinuationToken == "" {
			break
		}
		token = "continuation-token=" + url.QueryEscape(page.NextContinuationToken) + "&"
	}
	if listed != *count {
		fail("listed %d objects of %d", listed, *count)
	}
}

// pages prints the median milliseconds of a full page of keys, of folders, and of versions.
func pages() {
	for _, query := range []string{
		"list-type=2&start-after=objects%2F{folder}",
		"delimiter=%2F&list-type=2&prefix=objects%2F",
		"key-marker=objects%2F{folder}&versions=",
	} {
		times := make([]float64, 301)
		for n := range times {
			var page struct{ Contents, CommonPrefixes, Version []struct{} }
			folder := fmt.Sprintf("%03d", rand.Intn(800))
			start := time.Now()
			response := send("GET", bucket+"?"+strings.ReplaceAll(query, "{folder}", folder), nil, "")
			times[n] = time.Since(start).Seconds() * 1000
			decode(response, &page)
			if listed := len(page.Contents) + len(page.CommonPrefixes) + len(page.Version); listed != 1000 {
				fail("a page of %s had %d entries", query, listed)
			}
		}
		sort.Float64s(times)
		fmt.Printf(" %.1f |", times[len(times)/2])
	}
	fmt.Println()
}

// parts completes one upload of the smallest parts that S3 allows, and reads a range of each.
func parts() {
	type part struct {
		PartNumber int
		ETag       string
	}
	path := fmt.Sprintf("%s/parts/%d", bucket, *count)
	var upload struct{ UploadId string }
	decode(send("POST", path+"?uploads=", nil, ""), &upload)
	completion := struct {
		XMLName xml.Name `xml:"CompleteMultipartUpload"`
		Part    []part
	}{Part: make([]part, *count)}
	each(*count, 8, func(n int, _ []byte) {
		response := send("PUT", fmt.Sprintf("%s?partNumber=%d&uploadId=%s", path, n+1, upload.UploadId), content(n, partBytes), "")
		completion.Part[n] = part{n + 1, response.Header.Get("ETag")}
		expect(response, nil, nil)
	})
	document, _ := xml.Marshal(completion)
	expect(send("POST", path+"?uploadId="+upload.UploadId, document, ""), nil, nil)
	each(*count, 8, func(n int, scratch []byte) {
		at := int64(n) * partBytes
		expect(send("GET", path, nil, fmt.Sprintf("bytes=%d-%d", at, at+4095)), content(n, 4096), scratch)
	})
	expect(send("DELETE", path, nil, ""), nil, nil)
}

// connections opens all of them, and then each writes and reads ten objects.
func connections() {
	var opened sync.WaitGroup
	opened.Add(*count)
	each(*count, *count, func(n int, scratch []byte) {
		own := newClient(0)
		expect(sendBy(own, "HEAD", bucket, nil, ""), nil, nil)
		opened.Done()
		opened.Wait()
		for round := 0; round < 10; round++ {
			path := fmt.Sprintf("%s/connections/%d/%d", bucket, n, round)
			expect(sendBy(own, "PUT", path, content(n+round, *size), ""), nil, nil)
			expect(sendBy(own, "GET", path, nil, ""), content(n+round, *size), scratch)
		}
	})
}

// slowReaders starts all downloads, which trickle while a fast client works and for five seconds
// more. Then they read to their ends. It prints the fast client's seconds.
func slowReaders() {
	const path = bucket + "/download"
	expect(send("PUT", path, content(0, downloadBytes), ""), nil, nil)
	var started sync.WaitGroup
	started.Add(*count)
	hurry := make(chan struct{})
	go func() {
		started.Wait()
		start, scratch := time.Now(), make([]byte, 256<<10)
		for n := 0; n < 20; n++ {
			expect(send("PUT", bucket+"/fast", content(n, downloadBytes), ""), nil, nil)
			expect(send("GET", bucket+"/fast", nil, ""), content(n, downloadBytes), scratch)
		}
		fmt.Printf("%.1f\n", time.Since(start).Seconds())
		time.Sleep(5 * time.Second)
		close(hurry)
	}()
	each(*count, *count, func(_ int, scratch []byte) {
		response := sendBy(newClient(64<<10), "GET", path, nil, "")
		started.Done()
		response.Body = trickle{response.Body, hurry}
		expect(response, content(0, downloadBytes), scratch)
	})
}

// A trickle gives 8 KiB a second until it is told to hurry.
type trickle struct {
	io.ReadCloser
	hurry <-chan struct{}
}

func (t trickle) Read(into []byte) (int, error) {
	select {
	case <-t.hurry:
		return t.ReadCloser.Read(into)
	default:
		time.Sleep(time.Second)
		return t.ReadCloser.Read(into[:8<<10])
	}
}

// newClient has one connection of its own. A small receive buffer keeps the kernel from reading ahead.
func newClient(receiveBytes int) *http.Client {
	dialer := &net.Dialer{Control: func(_, _ string, socket syscall.RawConn) error {
		return socket.Control(func(fd uintptr) {
			if receiveBytes > 0 {
				syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVBUF, receiveBytes)
			}
		})
	}}
	return &http.Client{
		Timeout:   10 * time.Minute,
		Transport: &http.Transport{DialContext: dialer.DialContext, MaxConnsPerHost: 1, DisableCompression: true},
	}
}

// each shares the numbers below count among the workers.
func each(count, workers int, work func(n int, scratch []byte)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for w := 0; w < workers; w++ {
		group.Add(1)
		go func() {
			defer group.Done()
			scratch := make([]byte, 64<<10)
			for n := int(next.Add(1)) - 1; n < count; n = int(next.Add(1)) - 1 {
				work(n, scratch)
			}
		}()
	}
	group.Wait()
}

func decode(response *http.Response, into any) {
	if response.StatusCode == http.StatusOK {
		if err := xml.NewDecoder(response.Body).Decode(into); err != nil {
			fail("%s: %v", response.Request.URL.Path, err)
		}
	}
	expect(response, nil, nil)
}
