# Commits of public projects on GitHub. README.md says how they were chosen. The sentences are model-labelled.

- repository: pallets/click
  commit: b64ea07128a6368b5f6f93035c75d5693c7ba572
  half: tuning
  fixedBy: 91de59c6c8abc8251e7af551cd4546cc964288af
  fault: >-
    An option with is_flag=False, a flag_value and a default can no longer be given without a value, because the
    default now decides that in place of flag_value.

- repository: pallets/werkzeug
  commit: 0294d88b9c10fe079ecfe9e02129d52b1e95de54
  half: reporting
  fixedBy: afc4ea7b5e969d501194d8acdc88025f877a5510
  fault: >-
    Headers.__str__ and __repr__ now read self._list, which the subclass EnvironHeaders does not fill, so
    str(request.headers) no longer shows the headers.

- repository: pallets/werkzeug
  commit: 0bdf9bac15e2079abce098f9d105c4e207886319
  half: tuning
  fixedBy: c52fa3770e732e06121dae8a2d1a0679056380d4
  fault: >-
    Authorization.from_header catches only UnicodeError, so a Basic header with invalid base64 raises binascii.Error
    where it used to give None.

- repository: pallets/werkzeug
  commit: 5a7c0dec029d296a5e8131c8db51ce19e28c0c58
  half: reporting
  fixedBy: 3a408edffde8a006a644d9c2d7bd32973421b924
  fault: >-
    Only the final part of a rule is anchored at its end, so a converter matches the start of a segment and drops the
    rest: /<int:x> accepts /2dfd.

- repository: pallets/werkzeug
  commit: cbb446fdcada7685fce936ded01b76c08dbd6eb5
  half: tuning
  fixedBy: 3f8a95fb275dcad27d541f00026b229636e1a485
  fault: >-
    The multipart boundary goes into regular expressions unescaped, so a boundary with a character such as + or $ is
    not found.

- repository: pallets/werkzeug
  commit: 9e0b790810ac8ef970b5c7e58c06661dcda2f14e
  half: reporting
  fixedBy: 352cd7167984f805daf226966f38f8dfeb991313
  fault: >-
    LocalProxy.__class__ is forwarded with no fallback, so isinstance() on an unbound proxy raises RuntimeError.

- repository: fastify/fastify
  commit: 66c191c8cb2c5b0c4d85fbed19487c2bb9920b71
  half: tuning
  fixedBy: b4db85b665ac99a809c633b7564d49c8a4c2c5c9
  fault: >-
    buildRouterOptions writes defaults into the caller's own routerOptions object, so instances that share that object
    affect each other.

- repository: fastify/fastify
  commit: 5d09eb4d645fc2ff1ea64fa7eaad37c2e49d72cf
  half: reporting
  fixedBy: 79042e60b9fc51f4969183f2d8b9ce977eb320d6
  fault: >-
    onListenHookRunner returns early for an instance with no hooks and visits only the first child, so the onListen
    hooks of nested and sibling plugins never run.

- repository: honojs/hono
  commit: 12806614b92ef39e830b3f33456a02de0016701c
  half: tuning
  fixedBy: d7964503c956ae4af78597b7b11a05f9e5e73d2d
  fault: >-
    After formData() was read, cloneRawRequest serializes the form with a new boundary but keeps the old Content-Type,
    so the clone cannot be parsed.

- repository: honojs/hono
  commit: 31d6e6c20994fab65448e1c656d431cead4555f3
  half: reporting
  fixedBy: 35fccf28a7c16edbf67db094efd61bb0dedeff93
  fault: >-
    The proxy spreads a Response, whose status is no own property, so every proxied response has status 200.

- repository: honojs/hono
  commit: 9a6e52d734df3f887d802dfc6d52b0bc07c736ee
  half: tuning
  fixedBy: 6ceb1ab22e70d5232e092bfea7313f5f1f100198
  fault: >-
    some() takes an error that next() throws for a failure of the middleware, goes on to the following one, and calls
    next() again.

- repository: honojs/hono
  commit: 234b083777d34fb1efadbe8f504148e2e533428f
  half: reporting
  fixedBy: 745c2919b6a6003b4fa772f0a011471dbeef4a88
  fault: >-
    WSContext.send passes on the whole buffer of a Uint8Array, so a view of a part sends bytes that lie outside it.

- repository: honojs/hono
  commit: 413c936c602bc793d3262beb74878253b9c5e0e4
  half: tuning
  fixedBy: 506f7f1d1b96a7ce983065d9e65f593b158289ff
  fault: >-
    When a form key repeats, the first value is spread and joined as text, which throws for a File and drops a comma
    from a string.

- repository: python-attrs/attrs
  commit: b02335f59dbd441397d190942ee603bc1d5d9a98
  half: reporting
  fixedBy: 4cfd52db5141cb82b218ab9d881bbb631fa10b4e
  fault: >-
    Called with parentheses, define() returns the decorator before the class exists, so its fallback for attributes
    without annotations never runs and UnannotatedAttributeError escapes.

- repository: axios/axios
  commit: a3ff99b59d8ec2ab5dd049e68c043617a4072e42
  half: tuning
  fixedBy: 870e0a76f60d0094774a6a63fa606eec52a381af
  fault: >-
    When it wraps a response's stream, the fetch adapter copies only the own properties of the Response, so the
    headers and the status are lost.

- repository: axios/axios
  commit: 495d5fb1333f2cb0c7e49ecfd6470dd1700ca96c
  half: reporting
  fixedBy: 24f22b2b0bc93fc1a0b2ab0fab1c803c05aa2963
  fault: >-
    The user's beforeRedirect and the one that sets the proxy are stored in the same option, so one overwrites the
    other.

- repository: sindresorhus/ky
  commit: 1e749ba065b4912e9db5b3517320f4ead4adec74
  half: tuning
  fixedBy: d7f7e73ceede6232e3fc4b835f2ff26361531d34
  fault: >-
    deepMerge adds an empty context at every level, so a merged json body is sent with a "context" key that the user
    never gave.

- repository: sindresorhus/ky
  commit: 0dd95224e9d104282b6c9c0adcd75c1caee1bd7a
  half: reporting
  fixedBy: 346f8986f98b3b6769034e28d5095922670a7ed6
  fault: >-
    searchParams given as an array of pairs is cloned only one level deep, so an init hook's edit of a pair leaks into
    later requests.

- repository: labstack/echo
  commit: 4a1ccdfdc520eb90573a97a7d04fd9fc300c1629
  half: tuning
  fixedBy: 01d7d01bbc1948cd308b2ae93a131654e6dba195
  fault: >-
    The form extractor calls ParseForm where the old code called FormValue, so a token in a multipart form is no
    longer found.

- repository: labstack/echo
  commit: 734e313f711bd06067759bcfcfb2ba73c3a4dde5
  half: reporting
  fixedBy: c79ffed7cee29a66cdca963c5b681db503d8e18e
  fault: >-
    serve() always takes e.Server and prefers the TLS listener, so it ignores the server that was passed in, and Start
    serves nothing on the HTTP port once TLS has started.

- repository: encode/starlette
  commit: 6765502c1e5a418c16bb379c54b8ea706b0444cf
  half: tuning
  fixedBy: 24887d681593795b5c0025d54fce744227313464
  fault: >-
    The test client unquotes the query before it builds the scope, so an encoded & or + in a value is decoded twice.

- repository: encode/httpx
  commit: 57daabf673705954afa94686c0002801c93d31f3
  half: reporting
  fixedBy: 9ae170a936df39f42a6ddf8eb2c27026e20bea7e
  fault: >-
    quote() leaves % as it is whenever each one looks like an escape, even in a string that still needs quoting, so a
    literal %20 in such a value reaches the server as a space.

- repository: encode/httpx
  commit: 5829ecb648f4b53611ae7d6d9ae6df0babf2cfae
  half: tuning
  fixedBy: ab9ace274931b4d47f9c52a8b8625027c348661c
  fault: >-
    A multipart file field treats only str as content in memory, so a file given as bytes, which used to work, now
    raises an error.

- repository: encode/httpx
  commit: 27df5e49c7a97a17f68862a3fa901c11e30a4b5a
  half: reporting
  fixedBy: 10b60d47c71e352f06c418f31095f381ea36c6b8
  fault: >-
    For a response whose content is empty and already read, iter_bytes() calls range() with a step of zero and raises
    ValueError.

- repository: pypa/packaging
  commit: a3b6a1f6c34182414558ad3628814cce1f039004
  half: tuning
  fixedBy: 349abfad0688f42eb835ed8a10380d6cbf6940e7
  fault: >-
    A group with a malformed item is cached without that item, so the first lookup reports the error and a second one
    succeeds with a part of the group.

- repository: pypa/packaging
  commit: c4d2b3a440873410e92bbb3d247606f978cd3f69
  half: reporting
  fixedBy: 08bb047794f4e70b157dacef4538b3a6e3492743
  fault: >-
    Credentials are cut off at the first @ of the address, so the rest of a password that holds an @ stays in the
    stripped URL.

- repository: gin-gonic/gin
  commit: bfc8ca285eb46dad60e037d57c545cd260636711
  half: tuning
  fixedBy: 03e5e05ae089bc989f1ca41841f05504d29e3fd9
  fault: >-
    RemoteIP() writes engine.trustedCIDRs on every request, which is a data race between concurrent requests.

- repository: gin-gonic/gin
  commit: 0d50ce859745354fa83dcf2bf4c972abed25e53b
  half: reporting
  fixedBy: db9174ae0c2587fe1c755def0f88cb9aba9e9641
  fault: >-
    The tag "-" is now checked only where a value is set, so the mapping still walks into an ignored struct or pointer
    field.

- repository: eemeli/yaml
  commit: 16d01ccb60ce35975768299231a11d5ef40dc5f6
  half: tuning
  fixedBy: 2ac7aacc40bbbdc21b85c51f782a8eeff9ab7f95
  fault: >-
    The end of a flow collection is counted from the last item and not from the closing bracket, so the range of an
    empty [] or {} is too short.

- repository: pelletier/go-toml
  commit: 95c701b25360da1ce8cf2bb82d3387d130ca0cfb
  half: reporting
  fixedBy: c2d1fd86e50635ace935d3dbe198afd86e87ea8f
  fault: >-
    A minus sign counts as a time zone only at offset 19, so a date and time with a fraction of a second and a
    negative zone is misread.

- repository: pelletier/go-toml
  commit: 250e073408fa9921f651b466e05d6e45f2ad7b80
  half: tuning
  fixedBy: 79e78b234ce943a680638cf3cf7dcf07cbf36447
  fault: >-
    For an array of tables behind a pointer, the decoder sets the element to a zero reflect.Value and panics.

- repository: sindresorhus/execa
  commit: ea889c72a85091d8d4d1432467a73c28af3c7118
  half: reporting
  fixedBy: 39790a459eec56599b2b1c61e0665d49cd833791
  fault: >-
    hasSameValue compares value.path, but the option is {file}, so any two files count as the same file.

- repository: tj/commander.js
  commit: 49423a288b6561190461bf91231a18085e60dad4
  half: tuning

- repository: spf13/cobra
  commit: 611e16c322e3b0413a9ba4e489fcd98ef904e406
  half: reporting

- repository: pallets/werkzeug
  commit: 3720e3e84d7de619356e0b5fddb8b342d81d975d
  half: tuning

- repository: honojs/hono
  commit: 5af4f1fb89a4d6287a92fe8544d898c4bf2db984
  half: reporting

- repository: labstack/echo
  commit: 8d4ac4c907696c1aecb237d088f9b648c00f274b
  half: tuning

- repository: gin-gonic/gin
  commit: 6ca8ddb1aed78d9ffaf984e5489111838242fedb
  half: reporting
