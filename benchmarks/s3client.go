// The S3 client of s3load and s3jobs.

package main

import (
	"bytes"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"
)

var client = &http.Client{Timeout: 2 * time.Minute, Transport: &http.Transport{MaxIdleConnsPerHost: 1024, DisableCompression: true}}

// expect ends the run unless the response succeeded and, given a scratch buffer, its body equals want.
func expect(response *http.Response, want, scratch []byte) {
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		detail, _ := io.ReadAll(response.Body)
		fail("%s %s: %s %s", response.Request.Method, response.Request.URL.Path, response.Status, detail)
	}
	if scratch == nil {
		io.Copy(io.Discard, response.Body)
		return
	}
	for {
		n, err := response.Body.Read(scratch)
		if !bytes.HasPrefix(want, scratch[:n]) {
			fail("%s: wrong contents", response.Request.URL.Path)
		}
		if want = want[n:]; err == io.EOF && len(want) == 0 {
			return
		} else if err != nil {
			fail("%s: %v with %d bytes to go", response.Request.URL.Path, err, len(want))
		}
	}
}

func send(method, path string, body []byte, byteRange string) *http.Response {
	return sendBy(client, method, path, body, byteRange)
}

// sendBy signs with Signature Version 4 and an unsigned payload. The path must need no escaping,
// and a query after it must be in canonical form.
func sendBy(client *http.Client, method, path string, body []byte, byteRange string) *http.Response {
	request, err := http.NewRequest(method, os.Getenv("AWS_ENDPOINT_URL")+path, bytes.NewReader(body))
	if err != nil {
		fail("%v", err)
	}
	const signed, payload = "host;x-amz-content-sha256;x-amz-date", "UNSIGNED-PAYLOAD"
	now := time.Now().UTC().Format("20060102T150405Z")
	scope := []string{now[:8], os.Getenv("AWS_REGION"), "s3", "aws4_request"}
	canonical := sha256.Sum256([]byte(fmt.Sprintf("%s\n%s\n%s\nhost:%s\nx-amz-content-sha256:%s\nx-amz-date:%s\n\n%s\n%s",
		method, request.URL.Path, request.URL.RawQuery, request.Host, payload, now, signed, payload)))
	key := []byte("AWS4" + os.Getenv("AWS_SECRET_ACCESS_KEY"))
	for _, part := range append(scope, "AWS4-HMAC-SHA256\n"+now+"\n"+strings.Join(scope, "/")+"\n"+hex.EncodeToString(canonical[:])) {
		mac := hmac.New(sha256.New, key)
		mac.Write([]byte(part))
		key = mac.Sum(nil)
	}
	request.Header.Set("X-Amz-Date", now)
	request.Header.Set("X-Amz-Content-Sha256", payload)
	request.Header.Set("Authorization", fmt.Sprintf("AWS4-HMAC-SHA256 Credential=%s/%s, SignedHeaders=%s, Signature=%x",
		os.Getenv("AWS_ACCESS_KEY_ID"), strings.Join(scope, "/"), signed, key))
	if byteRange != "" {
		request.Header.Set("Range", byteRange)
	}
	response, err := client.Do(request)
	if err != nil {
		fail("%v", err)
	}
	return response
}

func fail(format string, arguments ...any) {
	fmt.Fprintf(os.Stderr, filepath.Base(os.Args[0])+": "+format+"\n", arguments...)
	os.Exit(1)
}
