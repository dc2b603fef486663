import type { Program, Programs } from "./program.ts";

// Options that take no value are listed where a rule asks for them, or where they are a prefix of one that does.
const curl: Program = {
  abbreviates: true,
  options: `-G|--get -I|--head -:|--next -O|--remote-name -g|--globoff -h|--help -V|--version -M|--manual
    --crlf --ftp-ssl --ftp-ssl-ccc -n|--netrc -Z|--parallel --socks5-gssapi
    -X|--request= --url= -K|--config= -d|--data= --data-ascii= --data-binary= --data-raw= --data-urlencode= --json=
    -F|--form= --form-string= -T|--upload-file= --resolve= --connect-to= --unix-socket= --abstract-unix-socket=
    --variable= --expand-url= --expand-request= --expand-data= --expand-data-binary= --expand-data-raw=
    --expand-data-urlencode= --expand-json= --expand-form= --expand-upload-file= --expand-header= --expand-output=
    -A|--user-agent= -b|--cookie= -c|--cookie-jar= -C|--continue-at= -D|--dump-header= -e|--referer= -E|--cert=
    -H|--header= -m|--max-time= -o|--output= -P|--ftp-port= -Q|--quote= -r|--range= -t|--telnet-option= -u|--user=
    -U|--proxy-user= -w|--write-out= -x|--proxy= -y|--speed-time= -Y|--speed-limit= -z|--time-cond=
    --alt-svc= --aws-sigv4= --cacert= --capath= --cert-type= --ciphers= --connect-timeout= --create-file-mode=
    --crlfile= --curves= --delegation= --dns-interface= --dns-ipv4-addr= --dns-ipv6-addr= --dns-servers= --doh-url=
    --ech= --engine= --etag-compare= --etag-save= --expect100-timeout= --ftp-account= --ftp-method=
    --happy-eyeballs-timeout-ms= --hostpubmd5= --hostpubsha256= --hsts= --interface= --keepalive-time= --key=
    --key-type= --krb= --libcurl= --limit-rate= --local-port= --login-options= --mail-auth= --mail-from= --mail-rcpt=
    --max-filesize= --max-redirs= --netrc-file= --noproxy= --oauth2-bearer= --output-dir= --parallel-max= --pass=
    --pinnedpubkey= --preproxy= --proto= --proto-default= --proto-redir= --proxy-cacert= --proxy-capath= --proxy-cert=
    --proxy-header= --proxy-key= --proxy-pass= --proxy1.0= --pubkey= --rate= --request-target= --retry= --retry-delay=
    --retry-max-time= --service-name= --socks4= --socks4a= --socks5= --socks5-hostname= --stderr= --tls-max=
    --tls13-ciphers= --tlspassword= --tlsuser= --trace= --trace-ascii= --trace-config= --url-query=`,
};

// `-nv`, `-nc` and their like are `-n` with a value.
const wget: Program = {
  abbreviates: true,
  options: `--spider -h|--help -V|--version --proxy -n=
    --post-data= --post-file= --method= --body-data= --body-file= -e|--execute= -i|--input-file= --config=
    -a|--append-output= -A|--accept= -B|--base= -D|--domains= -I|--include-directories= -l|--level= -o|--output-file=
    -O|--output-document= -P|--directory-prefix= -Q|--quota= -R|--reject= -t|--tries= -T|--timeout= -U|--user-agent=
    -w|--wait= -X|--exclude-directories= --accept-regex= --bind-address= --ca-certificate= --ca-directory=
    --certificate= --compression= --connect-timeout= --cut-dirs= --dns-timeout= --exclude-domains= --ftp-password=
    --ftp-user= --header= --http-password= --http-user= --limit-rate= --load-cookies= --password= --private-key=
    --progress= --proxy-password= --proxy-user= --read-timeout= --referer= --reject-regex= --restrict-file-names=
    --retry-on-http-error= --save-cookies= --secure-protocol= --user= --waitretry=`,
};

const httpie: Program = {
  options: `-h|--headers -I|--ignore-stdin --offline --curl --raw= -a|--auth= -A|--auth-type= --bearer= -o|--output=
    -p|--print= -P|--history-print= -s|--style= --boundary= --cert= --cert-key= --cert-key-pass= --ciphers=
    --default-scheme= --format-options= --http-version= --max-headers= --max-redirects= --pretty= --proxy= --resolve=
    --response-charset= --response-mime= --session= --session-read-only= --ssl= --timeout= --verify=`,
};

export const HTTP_PROGRAMS: Programs = {
  curl,
  wget,
  wget2: wget,
  http: httpie,
  https: httpie,
  xh: httpie,
  xhs: httpie,
};
