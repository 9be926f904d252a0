// The red, green and blue of noise(101, 67), as rgb24, through ffmpeg 5.1.9 with
// `-vf format=gbrp,pixelize=w=SIZE:h=SIZE:mode=avg`. Its blocks are flat, so one pixel of each is kept, row by row.
export const PIXELIZED = [
  {
    size: 7,
    rgb:
      'f4vifnPfgI/dfXXbhXjggnjkhI/ff6JXg4IbeW8ehoMdd2whf34ef3gbgFwde4DcfYjbf4rhhJPdeoPdg53hfojhgHpYepgign8afYcdgnUc' +
      'fnYdgWgcf5kjgXPfgY3ghYDffX/ggnnheIXkgo/ffWVVgY0lfn0fgJAjfW8egXkcf3EdiK0kfojhhHzjgH/cgoXhgYngho/egYzffXRagGkg' +
      'h4YgeYMagWsdfogggXUedXclgZHfe4XdgJrefG/fhorefZPbf3negIFaf30jf2YegWUeepodf4Eef3Ulg18kgWvgg5figILegWblfabegofh' +
      'fo7gfn9Xf3Ybf5cYfXkdfoshf3oegWQgeIsafnbfe4fjgojceYPdgHPie23cf3Def4hTgoggfYEggYsffHweg4sdf4AlgpAeenbcgY/dfITf' +
      'hY3gfXbegXnef33jgE9Ue2sdfXccgJYefIwkepAhgYgaeWoggXbhfnPdfXHfhobehIrkf2HegIHff35ZgIAffn8dfngceoQcfnwefYAghocj' +
      'hkzcfWjhgITYfZHmfm7efpjifoTaf4BUeo8cfoUYgmgff20ffpYjgpEcg5kd',
  },
  {
    size: 16,
    rgb:
      'fofegIPegYjhf41Dfnsdf3YegngdgH/hgIPggYTfgHhGgHoffnoffYUjgIXgf3/ffoLff4RCfXsdgYMffIEffXzfgYLef3jgf3BDfn0dfYcg' +
      'f4EfhGTfe3rggIPdfpxBgHUdgoUgiqkZ',
  },
  { size: 50, rgb: 'f4Tff30jgHkigHrffoAij3kf' },
];
