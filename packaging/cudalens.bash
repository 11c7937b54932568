# Options and rules come from the program, so they are never out of date.
_cudalens() {
  local current=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]} words prefix=
  case $previous in
  --format) words="text json sarif github gitlab rdjson" ;;
  --severity) words="error warning hint" ;;
  --host-compiler) words="gnu msvc" ;;
  --arch) words="sm_75 sm_80 sm_86 sm_89 sm_90 sm_100 sm_120" ;;
  --rdc) words="on off" ;;
  explain | --select | --ignore)
    words=$("$1" explain | cut -d ' ' -f 1)
    prefix=${current%"${current##*,}"}
    ;;
  *)
    if [[ $current == -* ]]; then
      words=$("$1" --help | awk '$1 ~ /^-/ { print $1 }')
    elif ((COMP_CWORD == 1)); then
      words="serve check symbols kernels layout explain doctor dump"
    else
      return
    fi
    ;;
  esac
  mapfile -t COMPREPLY < <(compgen -P "$prefix" -W "$words" -- "${current#"$prefix"}")
}
complete -o default -F _cudalens cudalens
