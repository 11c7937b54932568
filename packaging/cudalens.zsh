#compdef cudalens
# Options and rules come from the program, so they are never out of date.

local -a choices
case $words[CURRENT-1] in
--format) compadd text json sarif github gitlab rdjson ;;
--severity) compadd error warning hint ;;
--host-compiler) compadd gnu msvc ;;
--arch) compadd sm_75 sm_80 sm_86 sm_89 sm_90 sm_100 sm_120 ;;
--rdc) compadd on off ;;
explain | --select | --ignore)
  compset -P '*,'
  compadd ${${(f)"$($words[1] explain)"}%% *}
  ;;
*)
  if [[ $PREFIX == -* ]]; then
    choices=(${(f)"$($words[1] --help | awk '$1 ~ /^-/ { print $1 ":" substr($0, 23) }')"})
    _describe option choices
  elif ((CURRENT == 2)); then
    compadd serve check symbols kernels layout explain doctor dump
  else
    _files
  fi
  ;;
esac
